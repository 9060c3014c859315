apiVersion: v1
kind: Service
metadata:
  name: hitbox
spec:
  ports:
    - name: http
      port: 80
      targetPort: http
