use crate::store::settings::text::{TomlText, plain_text};

fn wide(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

fn saved(bytes: &[u8]) -> Vec<u8> {
    TomlText::parse(bytes).unwrap().with(&[("a".into(), 2.into())]).unwrap()
}

#[test]
fn a_value_is_the_same_in_every_encoding() {
    let text = "# café\na = \"\u{a0}on\u{a0}\"";
    for bytes in [
        text.into(),
        format!("\u{feff}{text}").into(),
        wide(text, u16::to_le_bytes),
        wide(text, u16::to_be_bytes),
        [wide(text, u16::to_le_bytes), b"\n".into()].concat(),
        b"# caf\xe9 \x93\x81\x94\na = \"\xa0on\xa0\" # \xe9".into(),
    ] {
        assert_eq!(plain_text(TomlText::parse(&bytes).unwrap().document["a"].as_value().unwrap()), "on", "{bytes:?}");
    }
}

#[test]
fn saving_keeps_every_letter() {
    let file = |value: &[u8]| [b"# \xe9\r\n# \xe8\r\na = ", value, b" # \xe0 \xc3\xa9\r\nb = '\xfc'\r\n"].concat();
    assert_eq!(saved(&file(b"1")), file(b"2"));
    assert_eq!(saved(&wide("a = 1 # Ж\n", u16::to_be_bytes)), "\u{feff}a = 2 # Ж\n".as_bytes());
}
