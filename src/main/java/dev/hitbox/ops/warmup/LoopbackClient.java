package dev.hitbox.ops.warmup;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.WebServerSslBundle;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;

/** An HTTP client of the service's own port, under whatever address, TLS, context path and servlet path it has. */
final class LoopbackClient {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final Set<Integer> OVER_A_LIMIT =
            Set.of(HttpStatus.CONTENT_TOO_LARGE.value(), HttpStatus.UNPROCESSABLE_CONTENT.value());

    private final @Nullable SSLSocketFactory tls;
    private final String baseUrl;

    LoopbackClient(ServerProperties server, SslBundles bundles, Environment environment)
            throws GeneralSecurityException, URISyntaxException {
        tls = Ssl.isEnabled(server.getSsl()) ? pinnedTo(WebServerSslBundle.get(server.getSsl(), bundles)) : null;
        InetAddress bound = server.getAddress();
        InetAddress host = bound == null || bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
        int port = environment.getRequiredProperty("local.server.port", Integer.class);
        String prefix =
                pathOf(environment, "server.servlet.context-path") + pathOf(environment, "spring.mvc.servlet.path");
        baseUrl = new URI(tls == null ? "http" : "https", null, host.getHostAddress(), port, prefix, null, null)
                .toASCIIString();
    }

    private static String pathOf(Environment environment, String property) {
        return environment.getProperty(property, "").strip().replaceFirst("/$", "");
    }

    /** Trusts the server's own certificate and no other, and presents it too if the server asks for one. */
    private static SSLSocketFactory pinnedTo(SslBundle server) throws GeneralSecurityException {
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(server.getStores().getKeyStore());
        var context = SSLContext.getInstance(server.getProtocol());
        context.init(server.getManagers().getKeyManagers(), trust.getTrustManagers(), null);
        return context.getSocketFactory();
    }

    /** Discards the answer. False if the request is over a limit; any other refusal throws. */
    boolean post(String route, Map<String, String> headers, byte[] body) throws IOException {
        var http = (HttpURLConnection) URI.create(baseUrl + route).toURL().openConnection(Proxy.NO_PROXY);
        if (http instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(tls);
            // The certificate is pinned, and names the public host rather than this address.
            https.setHostnameVerifier((host, session) -> true);
        }
        http.setDoOutput(true);
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        headers.forEach(http::setRequestProperty);
        try (OutputStream out = http.getOutputStream()) {
            out.write(body);
        }
        if (OVER_A_LIMIT.contains(http.getResponseCode())) {
            http.disconnect();
            return false;
        }
        try (InputStream answer = http.getInputStream()) {
            answer.transferTo(OutputStream.nullOutputStream());
        }
        return true;
    }
}
