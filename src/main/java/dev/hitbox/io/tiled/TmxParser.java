package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.InputFile;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.MissingResourceException;
import javax.xml.XMLConstants;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads TMX, TSX and TX files. A DOCTYPE is skipped: it defines no entity and opens nothing. */
final class TmxParser {
    private final InputFile file;
    private final Budget budget;
    private final Deque<Element> stack = new ArrayDeque<>();
    private int linesSkipped;

    TmxParser(InputFile file, Budget budget) {
        this.file = file;
        this.budget = budget;
    }

    Element read() {
        var top = new Element("", file.name(), 1, 1, budget);
        stack.push(top);
        try {
            XMLStreamReader xml = factory().createXMLStreamReader(fromFirstTag());
            while (xml.hasNext()) {
                readEvent(xml);
            }
        } catch (XMLStreamException e) {
            throw malformed(e.getLocation(), reasonOf(e));
        } catch (MissingResourceException e) {
            // The JDK lacks the message for this fault.
            throw malformed(null, "Its DOCTYPE holds a character that XML forbids.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return top.children().get(0);
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        // Newer JDKs set these low, and count each &amp; against them. The budget bounds the same things.
        for (String limit : List.of("maxGeneralEntitySizeLimit", "totalEntitySizeLimit", "maxElementDepth")) {
            factory.setProperty("jdk.xml." + limit, 0);
        }
        return factory;
    }

    /** XML forbids blank lines above its declaration, but pasting leaves them. */
    private Reader fromFirstTag() throws IOException {
        var text = new PushbackReader(Element.metered(file, budget));
        int c = text.read();
        for (; Character.isWhitespace(c); c = text.read()) {
            linesSkipped += c == '\n' ? 1 : 0;
        }
        text.unread(c);
        return text;
    }

    private void readEvent(XMLStreamReader xml) throws XMLStreamException {
        switch (xml.next()) {
            case XMLStreamConstants.START_ELEMENT -> startElement(xml);
            case XMLStreamConstants.END_ELEMENT -> stack.pop();
            case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> {
                if (holdsTiles(stack.element()) || holdsValue(stack.element())) {
                    stack.element().text().append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                }
            }
            default -> {}
        }
    }

    private void startElement(XMLStreamReader xml) {
        if (stack.size() > budget.limits().nesting()) {
            throw LimitException.input(
                    "The file is nested deeper than the limit of %s levels (hitbox.limits.nesting). Flatten its groups.",
                    budget.limits().nesting());
        }
        Element parent = stack.element();
        if (holdsTiles(parent) && xml.getLocalName().equals("tile")) {
            // As an element of its own, each cell would take a hundred times the memory.
            String gid = xml.getAttributeValue(null, "gid");
            parent.text().append(gid == null ? "0" : gid).append(',');
            stack.push(parent);
            return;
        }
        Location at = xml.getLocation();
        var element = new Element(
                xml.getLocalName(), file.name(), linesSkipped + at.getLineNumber(), at.getColumnNumber(), budget);
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            element.set(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        stack.push(parent.add(element));
    }

    private static boolean holdsTiles(Element element) {
        return element.is("data") || element.is("chunk");
    }

    /** Tiled writes a string of several lines as the element's text instead of its value attribute. */
    private static boolean holdsValue(Element element) {
        return element.is("property") || element.is("item");
    }

    /** StAX puts the location, which the violation carries already, before each message. An empty one is just that. */
    private static String reasonOf(XMLStreamException e) {
        String message = String.valueOf(e.getMessage());
        Location at = e.getLocation();
        return at == null ? message : message.replace(String.valueOf(new XMLStreamException("", at).getMessage()), "");
    }

    private InvalidInputException malformed(@Nullable Location at, String reason) {
        int line = at == null ? 0 : Math.max(linesSkipped + at.getLineNumber(), 0);
        int column = at == null ? 0 : Math.max(at.getColumnNumber(), 0);
        // A parser's message may quote any amount of the file.
        String brief = reason.length() > 200 ? reason.substring(0, 200) + "…" : reason;
        return new InvalidInputException(Violation.at(line, column, "The XML is malformed. " + brief));
    }
}
