//! The one place where bytes become text.
//!
//! Unicode identifies itself. Every other encoding is chosen by one run of the `chardetng` detector.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The detector is slow, so it reads only this much, from about the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 16 << 10;
/// The detector's scores depend on this many ASCII bytes before the first other one.
const LEADING_CONTEXT_BYTES: usize = 2;

/// The detector takes its hint as a top-level domain. With this one, it chooses GBK for any bytes
/// that are valid in GBK.
const CHINESE_HINT: &[u8] = b"cn";
/// With this hint, it chooses Windows-1252 (Latin-1) unless another encoding fits clearly better.
const WESTERN_HINT: &[u8] = b"fr";

/// The text of a file or a file name, in any encoding that an editor is likely to use, with `\n`
/// line ends and no byte-order mark. It never fails: a damaged byte becomes some other character.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = if let Some((encoding, mark_length)) = Encoding::for_bom(bytes) {
        decode_as(encoding, &bytes[mark_length..])
    } else if let Some(encoding) = unmarked_utf16(bytes) {
        decode_as(encoding, bytes)
    } else if let Ok(text) = str::from_utf8(bytes) {
        Cow::Borrowed(text)
    } else {
        decode_as(detect_legacy_encoding(bytes), bytes)
    };
    with_unix_line_ends(text)
}

/// Drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8. Any other bytes stay
/// exactly as they are, so this suits a program's output, where nothing may be guessed.
pub fn decode_unicode(bytes: &[u8]) -> Cow<'_, [u8]> {
    let Some((encoding, mark_length)) = Encoding::for_bom(bytes) else {
        return Cow::Borrowed(bytes);
    };
    let after_mark = &bytes[mark_length..];
    if encoding == UTF_8 {
        Cow::Borrowed(after_mark)
    } else {
        Cow::Owned(decode_as(encoding, after_mark).into_owned().into_bytes())
    }
}

/// Decodes bytes that have no byte-order mark. Malformed ones become the replacement character.
fn decode_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Cow<'a, str> {
    let (text, _had_errors) = encoding.decode_without_bom_handling(bytes);
    text
}

/// Recognises UTF-16 that has no byte-order mark, which the detector does not look for.
/// No other text has a zero byte beside its first ASCII character.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    if !bytes.len().is_multiple_of(2) {
        return None;
    }
    match bytes {
        [1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Asks the detector for the encoding of bytes that are not Unicode.
fn detect_legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(LEADING_CONTEXT_BYTES);
    let end = bytes.len().min(start + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());

    // The detector was made for whole web pages. On a name or a short comment its hint decides, and
    // no fixed hint will do: with none it misreads over a third of Chinese names, and with the
    // Chinese one nine in ten accented words.
    let hint = if suits_western_hint(bytes) { WESTERN_HINT } else { CHINESE_HINT };
    detector.guess(Some(hint), Utf8Detection::Deny)
}

/// Whether the bytes outside ASCII lie as accents do, singly, and not in pairs as in Chinese.
fn suits_western_hint(bytes: &[u8]) -> bool {
    let mut runs = 0usize;
    let mut accents = 0usize;
    let mut end = 0;
    for run in bytes.chunk_by(|byte, next| byte.is_ascii() == next.is_ascii()) {
        end += run.len();
        if run[0].is_ascii() {
            continue;
        }
        let next = bytes.get(end).copied().unwrap_or(b'\n');
        let has_unpaired_byte = !run.len().is_multiple_of(2) && !can_continue_chinese(next);
        if has_unpaired_byte {
            return true;
        }
        runs += 1;
        if run.len() == 1 && is_accent_in_word(bytes, end - 1) {
            accents += 1;
        }
    }
    2 * accents > runs
}

/// Whether the byte at `position` looks like an accented letter with more of its word around it.
/// With nothing but one letter after it, it is more likely a Chinese character standing alone.
fn is_accent_in_word(bytes: &[u8], position: usize) -> bool {
    let is_in_word = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let has_letter_after = bytes.get(position + 1).is_some_and(u8::is_ascii_alphabetic);
    let word_goes_on = bytes[..position].last().is_some_and(is_in_word)
        || bytes.get(position + 2).is_some_and(is_in_word);
    can_precede_western_letter(bytes[position]) && has_letter_after && word_goes_on
}

/// Whether an ASCII byte can be the second byte of a character in GBK or GB18030.
fn can_continue_chinese(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'@'..=b'~')
}

/// Whether a byte is, in Windows-1252, an accented letter, an apostrophe or a no-break space.
fn can_precede_western_letter(byte: u8) -> bool {
    matches!(byte, 0xc0..=0xff | 0x92 | 0xa0)
}

/// Turns the line ends of Windows and of old Macs into `\n`.
fn with_unix_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.as_bytes().contains(&b'\r') {
        return text;
    }
    // `\r\r\n` is what a Windows program makes of `\r\n` when it writes in text mode.
    Cow::Owned(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GB18030, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    /// Saves each word in `encoding` as a name, a zip entry, an answer and a comment, and reads it.
    #[track_caller]
    fn assert_read_back<'a>(encoding: &'static Encoding, words: impl IntoIterator<Item = &'a str>) {
        for word in words {
            for place in ["_", "day1/_/sum.cpp", "_\n", "int main() { // _\n  return 0;\n}\n"] {
                let text = place.replace('_', word);
                let (saved, _, is_lossy) = encoding.encode(&text);
                assert!(!is_lossy, "{word} cannot be saved as {}", encoding.name());
                assert_eq!(decode(&saved), text);
            }
        }
    }

    #[test]
    fn every_saved_form_reads_alike() {
        let clean = "a 中\nb\n";
        let little: Vec<u8> = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = clean.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let forms = [
            b"\xef\xbb\xbfa \xe4\xb8\xad\r\nb\r\n".to_vec(),
            b"a \xe4\xb8\xad\r\r\nb\n".to_vec(),
            b"a \xd6\xd0\rb\r".to_vec(),
            [b"\xff\xfe".as_slice(), &little].concat(),
            [b"\xfe\xff".as_slice(), &big].concat(),
            little,
            big,
        ];
        for form in forms {
            assert_eq!(decode(&form), clean, "{form:?}");
        }
    }

    #[test]
    fn short_chinese_names_are_read() {
        let common = "张三 李四 王伟 刘洋 陈静 杨帆 赵磊 黄丽娟 周杰 吴秀英 欧阳娜 GD01张三 李明A";
        let rare = "王喆 李堃 张玥 刘子珺 陈昇 朱镕 赵赟 刘䶮 𠮷田";
        assert_read_back(GB18030, common.split(' ').chain(rare.split(' ')));
    }

    #[test]
    fn short_chinese_words_are_read() {
        let simplified = "是 否 无 无解 不可能 输入 读入n个数 dp数组i a；b （ “好” 😀";
        let traditional = "誠 時間 網絡 這種 開發 無 錯 贏 錯誤 開關 轉盤 镕 玥 Li玥";
        assert_read_back(GB18030, simplified.split(' ').chain(traditional.split(' ')));
    }

    #[test]
    fn accented_words_are_not_read_as_chinese() {
        let words = "café cafés Müller naïve élève ÉLÈVE José Åsa señor Straße déjà it’s 90° n²";
        let phrases = ["ação é", "Grüße, André", "não há solução", "a\u{a0}b", "x\u{a0}=\u{a0}1"];
        assert_read_back(WINDOWS_1252, words.split(' ').chain(phrases));
    }

    #[test]
    fn the_detector_may_overrule_the_western_hint() {
        assert_read_back(WINDOWS_1251, ["читаем число вершин и рёбер"]);
    }

    #[test]
    fn a_long_file_is_read_from_a_sample() {
        // One of the two paddings makes the sample end inside a character.
        for padding in ["", " "] {
            let text =
                format!("{}中{padding}{}", "1 ".repeat(SAMPLE_BYTES), "文".repeat(SAMPLE_BYTES));
            let (saved, _, _) = GB18030.encode(&text);
            assert_eq!(decode(&saved), text);
        }
    }

    #[test]
    fn output_loses_its_mark_and_nothing_else() {
        assert_eq!(*decode_unicode(b"\xef\xbb\xbf1\r\n\xff"), *b"1\r\n\xff");
        assert_eq!(*decode_unicode(b"\xff\xfe1\0\r\0\n\0"), *b"1\r\n");
        assert_eq!(*decode_unicode(b"\xd6\xd0\r\n"), *b"\xd6\xd0\r\n");
    }
}
