apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
labels:
  - pairs:
      app.kubernetes.io/name: hitbox
    includeSelectors: true
images:
  # Name the registry that you pushed the image to.
  - name: hitbox
    newName: hitbox
    newTag: 2.0.0
configMapGenerator:
  - name: hitbox
    literals:
      # Metrics get threads of their own, and stay off the port that callers reach.
      - MANAGEMENT_SERVER_PORT=8081
      - HITBOX_SHUTDOWN_DELAY=5s
      - LOGGING_STRUCTURED_FORMAT_CONSOLE=ecs
