//! Converts between text and bytes in a charset named as Java names it. Nothing is ever replaced or dropped.

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

enum Charset {
    /// Each byte up to this one is its own code point. The web's table would read these charsets as windows-1252.
    Direct(u8),
    Web(&'static Encoding),
}

impl Charset {
    fn named(java_name: &str) -> Result<Charset> {
        let name = java_name.trim().to_ascii_lowercase();
        let compact = name.replace(['-', '_'], "");
        let label = match compact.as_str() {
            "usascii" | "ascii" | "ansix3.41968" | "iso646us" | "646" => return Ok(Charset::Direct(0x7f)),
            "iso88591" | "88591" | "latin1" | "l1" | "cp819" | "ibm819" => return Ok(Charset::Direct(0xff)),
            "cp932" => "shift_jis",
            "ms936" | "cp936" => "gbk",
            "ms949" | "cp949" | "xwindows949" | "euckr" => "euc-kr",
            "ms950" | "cp950" | "xwindows950" => "big5",
            "ms874" | "xwindows874" => "windows-874",
            "eucjp" => "euc-jp",
            _ => &name,
        };
        [label, &compact]
            .into_iter()
            .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
            .filter(|encoding| ![UTF_16BE, UTF_16LE].contains(encoding))
            .map(Charset::Web)
            .with_context(|| {
                format!("the source encoding {java_name} is not supported; set project.build.sourceEncoding to UTF-8")
            })
    }

    fn decode(&self, bytes: &[u8]) -> Option<String> {
        match self {
            Charset::Direct(last) => bytes.iter().map(|byte| (byte <= last).then_some(char::from(*byte))).collect(),
            Charset::Web(encoding) => {
                encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
            }
        }
    }

    fn encode(&self, text: &str) -> Option<Vec<u8>> {
        match self {
            Charset::Direct(last) => text.chars().map(|c| u8::try_from(c).ok().filter(|byte| byte <= last)).collect(),
            Charset::Web(encoding) => {
                // Encoders substitute look-alikes (a backslash for a yen sign), so only a round trip is proof.
                let bytes = encoding.encode(text).0.into_owned();
                // The web's windows-125x tables fill their gaps with control characters, which javac rejects.
                let has_gap = encoding.is_single_byte() && text.contains(|one| ('\u{80}'..='\u{9f}').contains(&one));
                (!has_gap && self.decode(&bytes)? == text).then_some(bytes)
            }
        }
    }
}

/// A byte order mark is kept, so that encoding the text gives the same bytes.
pub fn decode(bytes: &[u8], encoding: &str) -> Result<String> {
    Charset::named(encoding)?
        .decode(bytes)
        .with_context(|| format!("the text is not valid {encoding}; check project.build.sourceEncoding"))
}

pub fn encode(text: &str, encoding: &str) -> Result<Vec<u8>> {
    let charset = Charset::named(encoding)?;
    charset.encode(text).with_context(|| {
        let culprit: String = text.chars().filter(|c| charset.encode(&c.to_string()).is_none()).take(1).collect();
        format!("{encoding} has no character {culprit:?}; set project.build.sourceEncoding to UTF-8")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_names_give_the_bytes_java_gives() {
        let cases: [(&str, &str, &[u8]); 7] = [
            ("UTF8", "\u{feff}é", b"\xef\xbb\xbf\xc3\xa9"),
            ("ISO-8859-1", "é\u{80}", b"\xe9\x80"),
            ("ISO8859_15", "€", b"\xa4"),
            ("Cp1252", "€", b"\x80"),
            ("US-ASCII", "a\r\n", b"a\r\n"),
            ("MS932", "あ", b"\x82\xa0"),
            ("GBK", "中", b"\xd6\xd0"),
        ];
        for (encoding, text, bytes) in cases {
            assert_eq!(encode(text, encoding).unwrap(), bytes, "{encoding}");
            assert_eq!(decode(bytes, encoding).unwrap(), text, "{encoding}");
        }
    }

    #[test]
    fn characters_outside_the_charset_are_refused() {
        for (character, encoding) in [('€', "ISO-8859-1"), ('é', "US-ASCII"), ('中', "Cp1252"), ('¥', "Shift_JIS")]
        {
            assert!(encode(&format!("a{character}"), encoding).unwrap_err().to_string().contains(character));
        }
        assert!(encode("\u{81}", "Cp1252").is_err());
    }

    #[test]
    fn wrong_and_unknown_encodings_name_the_setting() {
        for encoding in ["UTF-8", "US-ASCII", "UTF-16", "Klingon"] {
            assert!(decode(b"\xe9 ", encoding).unwrap_err().to_string().contains("project.build.sourceEncoding"));
        }
    }
}
