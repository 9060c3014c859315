apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: hitbox
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: hitbox
  minReplicas: 2
  maxReplicas: 10
  metrics:
    # Not memory: a JVM keeps its heap whether it is busy or idle.
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
