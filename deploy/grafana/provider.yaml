apiVersion: 1
providers:
  - name: hitbox
    options:
      path: /etc/hitbox
