apiVersion: apps/v1
kind: Deployment
metadata:
  name: hitbox
spec:
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels:
        # The usual kubernetes-pods job copies a pod's labels to its series. This one gives them the job that the alerts
        # and the dashboard select.
        job: hitbox
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8081"
        prometheus.io/path: /actuator/prometheus
    spec:
      # The shutdown delay of 5 s, the grace of 40 s, and some to spare.
      terminationGracePeriodSeconds: 50
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: hitbox
      containers:
        - name: hitbox
          image: hitbox
          ports:
            - name: http
              containerPort: 8080
            - name: management
              containerPort: 8081
          envFrom:
            - configMapRef:
                name: hitbox
          env:
            - name: HITBOX_API_KEYS
              valueFrom:
                secretKeyRef:
                  name: hitbox
                  key: api-keys
                  optional: true
          resources:
            requests:
              cpu: "1"
              memory: 1536Mi
            # The JVM takes its number of cores from this limit, and admission follows the JVM.
            limits:
              cpu: "2"
              memory: 1536Mi
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          # On the port that callers use: the management port would still answer if that one did not.
          startupProbe:
            httpGet: {port: http, path: /readyz}
            periodSeconds: 1
            failureThreshold: 90
          readinessProbe:
            httpGet: {port: http, path: /readyz}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {port: http, path: /livez}
            periodSeconds: 10
            timeoutSeconds: 5
          # The management port's server wants a folder to start in.
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir:
            sizeLimit: 16Mi
