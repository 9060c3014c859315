package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.FutureTask;

/** A caller on a bare socket, for what no client library will do: pause, stop reading, or break the protocol. */
final class RawCaller implements AutoCloseable {
    private final Socket socket;

    RawCaller(Service service) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), service.port());
        socket.setSoTimeout(20_000);
    }

    /** The whole answer, head and body, to a request that begins with these lines. */
    static String exchange(Service service, String lines) throws IOException {
        try (var caller = new RawCaller(service)) {
            return caller.head(lines).rest();
        }
    }

    static boolean canConnect(Service service) {
        try {
            new RawCaller(service).close();
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    RawCaller head(String lines) throws IOException {
        return send(lines + "\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    }

    RawCaller announce(String path, int length) throws IOException {
        return head("POST " + path + " HTTP/1.1\r\nContent-Length: " + length);
    }

    RawCaller post(String path, String body) throws IOException {
        return announce(path, body.length()).send(body);
    }

    RawCaller send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
        return this;
    }

    /** Sends one blank, unless the service has hung up. */
    boolean trickle() {
        try {
            send(" ");
            return true;
        } catch (IOException hungUp) {
            return false;
        }
    }

    /** To the service this is a hang-up, but what it then says can still be read. */
    RawCaller stopSending() throws IOException {
        socket.shutdownOutput();
        return this;
    }

    boolean hasAnswer() throws IOException {
        return socket.getInputStream().available() > 0;
    }

    /** Reads the answer's status line and headers, and no further. */
    String answerHead() throws IOException {
        var head = new StringBuilder();
        InputStream in = socket.getInputStream();
        for (int next = in.read(); next >= 0; next = in.read()) {
            if (head.append((char) next).toString().endsWith("\r\n\r\n")) {
                break;
            }
        }
        return head.toString();
    }

    String rest() throws IOException {
        return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }

    /** Keeps up with the answer until it ends or this caller is closed. */
    RawCaller keepReading() {
        new Thread(new FutureTask<>(() -> socket.getInputStream().transferTo(OutputStream.nullOutputStream()))).start();
        return this;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
