package dev.hitbox.io.csv;

/** What stands between a number's whole part and its fraction. The other sign may then group thousands. */
enum DecimalMark {
    POINT('.'),
    COMMA(',');

    final char sign;

    DecimalMark(char sign) {
        this.sign = sign;
    }

    DecimalMark other() {
        return this == POINT ? COMMA : POINT;
    }
}
