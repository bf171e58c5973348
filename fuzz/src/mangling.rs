//! Small changes to RON, to CBOR and to bytes.

use std::ops::Range;

use ciborium::Value;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const NUMBERS: [f64; 16] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    2.0,
    0.5,
    1e-3,
    1e-9,
    3.0,
    64.0,
    360.0,
    9999.0,
    -9999.0,
    1e9,
    3e38,
    f64::NAN,
];
const WHOLE: [u64; 8] = [0, 1, 2, 3, 17, 65_536, u32::MAX as u64, u64::MAX];

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// 0 if `count` is.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count.max(1)
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }
}

/// A number becomes an awkward one, a word becomes another of the file's, or a line goes or comes twice.
pub fn text(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let runs = |is_part: fn(&u8) -> bool| -> Vec<Range<usize>> {
        let mut end = 0;
        let chunks = bytes.chunk_by(|a, b| is_part(a) == is_part(b));
        let spans = chunks.map(|chunk| {
            end += chunk.len();
            end - chunk.len()..end
        });
        spans.filter(|span| is_part(&bytes[span.start])).collect()
    };
    let way = dice.below(8);
    let spans = match way {
        0 | 1 => runs(|byte| *byte != b'\n'),
        2 | 3 => runs(|byte| byte.is_ascii_alphabetic() || b"-_$".contains(byte)),
        _ => runs(|byte| byte.is_ascii_digit() || *byte == b'.'),
    };
    let (Some(span), Some(other)) = (dice.pick(&spans), dice.pick(&spans)) else {
        return bytes.into();
    };
    let new = match way {
        0 => Vec::new(),
        1 => bytes[span.clone()].repeat(2),
        2 | 3 => bytes[other.clone()].into(),
        _ => NUMBERS[dice.below(NUMBERS.len())].to_string().into(),
    };
    [&bytes[..span.start], &new, &bytes[span.end..]].concat()
}

/// Among values in turn, a number becomes an awkward one, or an item goes or comes twice.
pub fn cbor(mut bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let values = std::iter::from_fn(|| ciborium::from_reader(&mut bytes).ok());
    let mut all = Value::Array(values.collect());
    let mut place = dice.below(visit(&mut all, &mut |_| ()));
    visit(&mut all, &mut |value| {
        if place == 0 {
            spoil(value, dice);
        }
        place = place.wrapping_sub(1);
    });
    let mut written = Vec::new();
    for value in all.as_array().into_iter().flatten() {
        ciborium::into_writer(value, &mut written).expect("memory takes any bytes");
    }
    written
}

/// Gives how many values there are, maps' keys aside.
fn visit(value: &mut Value, meet: &mut dyn FnMut(&mut Value)) -> usize {
    meet(value);
    1 + match value {
        Value::Array(items) => items.iter_mut().map(|item| visit(item, meet)).sum(),
        Value::Map(fields) => fields.iter_mut().map(|(_, item)| visit(item, meet)).sum(),
        _ => 0,
    }
}

fn spoil(value: &mut Value, dice: &mut Dice) {
    match value {
        Value::Float(number) => *number = NUMBERS[dice.below(NUMBERS.len())],
        Value::Integer(number) => *number = WHOLE[dice.below(WHOLE.len())].into(),
        Value::Bool(flag) => *flag ^= true,
        Value::Text(text) => *text = "é".repeat(dice.below(3)),
        Value::Bytes(bytes) => *bytes = raw(bytes, dice),
        Value::Array(items) if !items.is_empty() => {
            let item = items.remove(dice.below(items.len()));
            items.extend(vec![item; dice.below(3)]);
        }
        Value::Map(fields) if !fields.is_empty() => _ = fields.remove(dice.below(fields.len())),
        _ => *value = Value::Null,
    }
}

/// Some bytes become those of an awkward number.
pub fn raw(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let new = match dice.below(3) {
        0 => vec![dice.below(256) as u8],
        1 => (NUMBERS[dice.below(NUMBERS.len())] as f32)
            .to_le_bytes()
            .into(),
        _ => vec![b'0' + dice.below(10) as u8],
    };
    let mut bytes = bytes.to_vec();
    let place = dice.below(bytes.len());
    for (old, new) in bytes[place..].iter_mut().zip(new) {
        *old = new;
    }
    bytes
}
