#!/usr/bin/env python3
"""A real kube-apiserver takes the manifests under the `restricted` pod security level, the jar answers their probes,
and Prometheus finds the pod under the job that the alerts select. No kubelet runs: the jar stands in for the container.
Needs etcd, kube-apiserver, kubectl, prometheus and openssl, and six ports from --port on."""

import json
import os
import secrets
import subprocess
import tempfile
import time
from pathlib import Path

from harness import DEPLOY, Hitbox, Program, Prometheus, arguments, call, check, finish

NAMESPACE = {
    "apiVersion": "v1",
    "kind": "Namespace",
    "metadata": {
        "name": "hitbox",
        "labels": {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")},
    },
}


def etcd(folder, port, peer_port):
    client, peer = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{peer_port}"
    flags = {
        "data-dir": folder / "etcd",
        "listen-client-urls": client,
        "advertise-client-urls": client,
        "listen-peer-urls": peer,
        "initial-advertise-peer-urls": peer,
        "initial-cluster": f"default={peer}",
    }
    return Program(command("etcd", flags), port, "/health")


def command(program, flags):
    return [program, *(f"--{name}={value}" for name, value in flags.items())]


class ApiServer(Program):
    def __init__(self, folder, port, etcd_port):
        token, key, self.kubeconfig = secrets.token_hex(), folder / "signing.key", folder / "kubeconfig"
        subprocess.run(["openssl", "genrsa", "-out", key, "2048"], check=True, capture_output=True)
        (folder / "tokens").write_text(f"{token},trial,trial,system:masters\n")
        cluster = {"server": f"https://127.0.0.1:{port}", "certificate-authority": f"{folder}/apiserver.crt"}
        self.kubeconfig.write_text(json.dumps({
            "clusters": [{"name": "trial", "cluster": cluster}],
            "users": [{"name": "trial", "user": {"token": token}}],
            "contexts": [{"name": "trial", "context": {"cluster": "trial", "user": "trial", "namespace": "hitbox"}}],
            "current-context": "trial",
        }))
        flags = {
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": port,
            "endpoint-reconciler-type": "none",
            "etcd-servers": f"http://127.0.0.1:{etcd_port}",
            "cert-dir": folder,
            "token-auth-file": folder / "tokens",
            "authorization-mode": "RBAC",
            "service-account-issuer": "trial",
            "service-account-key-file": key,
            "service-account-signing-key-file": key,
            "service-cluster-ip-range": "10.0.0.0/24",
        }
        super().__init__(command("kube-apiserver", flags), port, "/readyz")

    def is_ready(self):
        return self.kubectl("get", "--raw", self.ready_path).returncode == 0

    def kubectl(self, *words, resource=None):
        flags = {"kubeconfig": self.kubeconfig, "cache-dir": self.kubeconfig.parent, "warnings-as-errors": "true"}
        return subprocess.run([*command("kubectl", flags), *words], input=json.dumps(resource), text=True, capture_output=True)

    def create(self, resource):
        return self.kubectl("create", "-f", "-", resource=resource)

    def get(self, kind, name):
        return json.loads(self.kubectl("get", kind, name, "-o", "json").stdout)


def apply(api, metrics_port):
    """Gives the pod that the deployment's controller would make, with this trial's port for metrics."""
    api.create(NAMESPACE).check_returncode()
    api.kubectl("create", "serviceaccount", "default").check_returncode()
    applied = api.kubectl("apply", "--validate=strict", "-k", DEPLOY / "kubernetes")
    check(applied.returncode == 0, "the manifests apply without a warning", applied.stderr)

    pod = {"apiVersion": "v1", "kind": "Pod", **api.get("deployment", "hitbox")["spec"]["template"]}
    pod["metadata"]["name"] = "hitbox"
    annotated = pod["metadata"]["annotations"]["prometheus.io/port"]
    check(annotated == settings(api, pod)["MANAGEMENT_SERVER_PORT"], "the annotation names the management port")
    pod["metadata"]["annotations"]["prometheus.io/port"] = str(metrics_port)
    check("violates PodSecurity" in api.create({**pod, "spec": {**pod["spec"], "securityContext": {}}}).stderr,
          "the pod is refused without its security context")
    created = api.create(pod)
    check(created.returncode == 0, "the pod is admitted under restricted", created.stderr)
    status = json.dumps({"status": {"phase": "Running", "podIP": "127.0.0.1", "podIPs": [{"ip": "127.0.0.1"}]}})
    api.kubectl("patch", "pod", "hitbox", "--subresource=status", "-p", status).check_returncode()
    return pod


def settings(api, pod):
    return api.get("configmap", pod["spec"]["containers"][0]["envFrom"][0]["configMapRef"]["name"])["data"]


def probe(container, ports):
    for kind in ("startupProbe", "readinessProbe", "livenessProbe"):
        target = container[kind]["httpGet"]
        check(call(ports[target["port"]], target["path"]).status == 200, f"{kind} passes without a key", target)


def await_quiet(prometheus):
    """HitboxDown is pending from the start, until the pod has been scraped."""
    for _ in range(60):
        time.sleep(1)
        scraped = prometheus.ask("query", query='hitbox_memory_limit_bytes{job="hitbox"}')["result"]
        alerts = prometheus.ask("alerts")["alerts"]
        if scraped and not alerts:
            break
    check(scraped, "Prometheus finds the pod, under the job hitbox")
    check(not alerts, "no alert is pending or firing", *alerts)


args = arguments(__doc__)
http, management, etcd_port, peer_port, api_port, prometheus_port = range(args.port, args.port + 6)
with tempfile.TemporaryDirectory() as temporary:
    folder = Path(temporary)
    with etcd(folder, etcd_port, peer_port), ApiServer(folder, api_port, etcd_port) as api:
        pod = apply(api, management)
        local = {"MANAGEMENT_SERVER_PORT": str(management), "MANAGEMENT_SERVER_ADDRESS": "127.0.0.1"}
        environment = {**os.environ, **settings(api, pod), **local, "HITBOX_API_KEYS": secrets.token_hex()}
        outside = f"role: pod\n        kubeconfig_file: {api.kubeconfig}"
        with Hitbox(args.jar, http, env=environment):
            probe(pod["spec"]["containers"][0], {"http": http, "management": management})
            with Prometheus(folder, prometheus_port, "kubernetes.yml", "role: pod", outside) as prometheus:
                await_quiet(prometheus)
finish()
