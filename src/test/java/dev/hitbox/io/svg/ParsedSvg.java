package dev.hitbox.io.svg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.web.Service;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** A picture from the service, read by a strict XML parser. */
record ParsedSvg(Document document) {
    static ParsedSvg of(String route, String options, String body) {
        Response response = Service.shared().post("/v1/" + route + "?format=svg" + options, body);
        assertThat(response.statusCode()).as(response::asString).isEqualTo(200);
        assertThat(response.contentType()).isEqualTo("image/svg+xml");
        try {
            return new ParsedSvg(
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(response.asInputStream()));
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new AssertionError(response.asString(), e);
        }
    }

    static String example(String file) throws IOException {
        return Files.readString(Path.of("examples", file));
    }

    List<Element> tagged(String tag) {
        NodeList nodes = document.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    List<Element> styled(String style) {
        return tagged("*").stream()
                .filter(element ->
                        List.of(element.getAttribute("class").split(" ")).contains(style))
                .toList();
    }

    /** The text of labels, or the tooltips of shapes. */
    List<String> texts(String style) {
        return styled(style).stream().map(Element::getTextContent).toList();
    }

    /** All the numbers in the paths of a style, in order. */
    double[] numbers(String style) {
        return styled(style).stream()
                .flatMap(path -> Pattern.compile("-?[\\d.]+")
                        .matcher(path.getAttribute("d"))
                        .results())
                .mapToDouble(number -> Double.parseDouble(number.group()))
                .toArray();
    }
}
