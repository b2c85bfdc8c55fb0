//! An adaptive binary arithmetic coder. It is ours because every link ever made depends on each of
//! its bits. One function describes a value for both directions, so the two can't drift apart.

/// Chances are out of 2 to this power.
const PRECISION: u32 = 16;

/// Once it has seen this many bits, a chance moves by this fraction of the way toward each new one.
const MEMORY: i32 = 48;

/// No outcome is rarer than this, in units of the precision.
const LEAST_CHANCE: i32 = 32;

const EVEN: i32 = 1 << (PRECISION - 1);

/// The learnt chance that a bit is set. It starts as zeros, which take no code to fill in.
#[derive(Clone, Copy, Default)]
pub struct Chance {
    above_even: i32,
    seen: i32,
}

/// Writes values, or reads them back. When it reads, the values given to it are ignored.
pub struct Coder<'a> {
    low: u32,
    high: u32,
    /// When reading: the next four bytes, and the rest.
    source: Option<(u32, &'a [u8])>,
    written: Vec<u8>,
    /// Bytes read past the end.
    overrun: usize,
}

/// The chances behind whole numbers: their length in bits, and the bit after the leading one.
#[derive(Clone, Copy, Default)]
pub struct Numbers([[Chance; 2]; 32]);

impl<'a> Coder<'a> {
    pub fn writer() -> Self {
        Self { low: 0, high: u32::MAX, source: None, written: Vec::new(), overrun: 0 }
    }

    pub fn reader(bytes: &'a [u8]) -> Self {
        let mut coder = Self { source: Some((0, bytes)), ..Self::writer() };
        (0..4).for_each(|_| coder.shift());
        Self { low: 0, high: u32::MAX, ..coder }
    }

    fn shift(&mut self) {
        match &mut self.source {
            Some((window, rest)) => {
                let byte = rest.split_off_first().copied();
                self.overrun += usize::from(byte.is_none());
                *window = *window << 8 | u32::from(byte.unwrap_or_default());
            }
            None => self.written.push((self.high >> 24) as u8),
        }
        self.low <<= 8;
        self.high = self.high << 8 | 0xff;
    }

    /// It has read more than was ever written.
    pub fn is_spent(&self) -> bool {
        self.overrun > 0
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.written.extend(self.low.to_be_bytes());
        self.written
    }

    pub fn bit(&mut self, chance: &mut Chance, value: bool) -> bool {
        let span = u64::from(self.high - self.low);
        let of_one = EVEN + chance.above_even;
        let middle = self.low + ((span * of_one as u64) >> PRECISION) as u32;
        let value = self.source.map_or(value, |(window, _)| window <= middle);
        if value {
            self.high = middle;
        } else {
            self.low = middle + 1;
        }
        while (self.low ^ self.high) >> 24 == 0 {
            self.shift();
        }
        let target = if value { (1 << PRECISION) - LEAST_CHANCE } else { LEAST_CHANCE };
        chance.seen = (chance.seen + 1).min(MEMORY);
        chance.above_even += (target - of_one) / (chance.seen + 1);
        value
    }

    /// An Elias gamma code, for a value below 2³¹.
    pub fn number(&mut self, chances: &mut Numbers, value: u32) -> u32 {
        let (value, mut length) = (value + 1, 0);
        while length < 31 && self.bit(&mut chances.0[length][0], value >> (length + 1) != 0) {
            length += 1;
        }
        let mut read = 1u32;
        for place in (0..length).rev() {
            let even = &mut Chance::default();
            let chance = if place + 1 == length { &mut chances.0[length][1] } else { even };
            read = read << 1 | u32::from(self.bit(chance, value >> place & 1 == 1));
        }
        read - 1
    }

    pub fn signed(&mut self, chances: &mut Numbers, sign: &mut Chance, value: i32) -> i32 {
        let size = self.number(chances, value.unsigned_abs()) as i32;
        if size != 0 && self.bit(sign, value < 0) { size.wrapping_neg() } else { size }
    }
}
