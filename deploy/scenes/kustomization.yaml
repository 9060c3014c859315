# kubectl apply -k deploy/scenes: the manifests of ../kubernetes, with a named scene from a ConfigMap.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../kubernetes
configMapGenerator:
  # Under a name that stays, a changed file reaches the running pods, which reload it without a restart.
  - name: hitbox-scenes
    files: [zones.geojson]
    options: {disableNameSuffixHash: true}
  - name: hitbox
    behavior: merge
    literals:
      - HITBOX_SCENES_ZONES_FILES=/scenes/zones.geojson
      - HITBOX_SCENES_ZONES_OPTIONS=idColumn=name&coordinates=lonlat
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: hitbox
      spec:
        template:
          spec:
            containers:
              - name: hitbox
                # No subPath: Kubernetes does not update a file that is mounted by one.
                volumeMounts:
                  - {name: scenes, mountPath: /scenes, readOnly: true}
            volumes:
              - name: scenes
                configMap: {name: hitbox-scenes}
