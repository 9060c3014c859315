apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: hitbox
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: hitbox
