//! Lua 5.4's patterns, with a count of steps so that backtracking can be stopped.

use std::fmt;

const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: u32 = 200;

/// Why matching could not go on. The messages are Lua's own.
#[derive(Clone, Copy)]
pub enum PatternError {
    OutOfSteps,
    Pattern(&'static str),
    CaptureIndex(i32),
}

impl fmt::Display for PatternError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PatternError::OutOfSteps => formatter.write_str("pattern takes too long"),
            PatternError::Pattern(problem) => formatter.write_str(problem),
            PatternError::CaptureIndex(index) => write!(formatter, "invalid capture index %{index}"),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Capture {
    Open(usize),
    Closed(usize, usize),
    Position(usize),
}

/// Where a match ends, if there is one.
type MatchResult = Result<Option<usize>, PatternError>;

pub struct Matcher<'a> {
    pub subject: &'a [u8],
    pattern: &'a [u8],
    captures: [Capture; MAX_CAPTURES],
    capture_count: usize,
    depth: u32,
    pub steps_left: u64,
}

impl<'a> Matcher<'a> {
    pub fn new(subject: &'a [u8], pattern: &'a [u8]) -> Matcher<'a> {
        Matcher {
            subject,
            pattern,
            captures: [Capture::Open(0); MAX_CAPTURES],
            capture_count: 0,
            depth: 0,
            steps_left: 0,
        }
    }

    /// The captures of the last match.
    pub fn captures(&self) -> &[Capture] {
        &self.captures[..self.capture_count]
    }

    /// Matches the pattern at exactly `start`.
    pub fn match_at(&mut self, start: usize) -> MatchResult {
        self.capture_count = 0;
        self.depth = 0;
        self.descend(start, 0)
    }

    /// Looks for the pattern as plain text, and returns where it starts.
    pub fn find_plain(&mut self, mut start: usize) -> MatchResult {
        let Some(first) = self.pattern.first() else { return Ok(Some(start)) };
        loop {
            let rest = &self.subject[start..];
            let skipped = rest.iter().position(|byte| byte == first);
            self.spend(1 + skipped.unwrap_or(rest.len()) / 8 + self.pattern.len() / 32)?;
            match skipped {
                None => return Ok(None),
                Some(skipped) if rest[skipped..].starts_with(self.pattern) => return Ok(Some(start + skipped)),
                Some(skipped) => start += skipped + 1,
            }
        }
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), PatternError> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(PatternError::OutOfSteps)?;
        Ok(())
    }

    fn descend(&mut self, at: usize, item: usize) -> MatchResult {
        if self.depth == MAX_DEPTH {
            return Err(PatternError::Pattern("pattern too complex"));
        }
        self.depth += 1;
        let result = self.match_items(at, item);
        self.depth -= 1;
        result
    }

    /// Matches the subject from `at` against the pattern from `item`.
    fn match_items(&mut self, mut at: usize, mut item: usize) -> MatchResult {
        loop {
            self.spend(1)?;
            let (reached, next) = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'(', b')', ..] => return self.open_capture(Capture::Position(at), at, item + 2),
                [b'(', ..] => return self.open_capture(Capture::Open(at), at, item + 1),
                [b')', ..] => return self.close_capture(at, item + 1),
                [b'$'] => return Ok((at == self.subject.len()).then_some(at)),
                [b'%', b'b', open, close, ..] => (self.balanced(at, open, close)?, item + 4),
                [b'%', b'b', ..] => return Err(PatternError::Pattern("malformed pattern (missing arguments to '%b')")),
                [b'%', b'f', b'[', ..] => {
                    let set = self.class(item + 2)?;
                    let has = |at: usize| in_class(self.subject.get(at).copied().unwrap_or(0), set);
                    ((!has(at.wrapping_sub(1)) && has(at)).then_some(at), item + 2 + set.len())
                }
                [b'%', b'f', ..] => return Err(PatternError::Pattern("missing '[' after '%f' in pattern")),
                [b'%', digit @ b'0'..=b'9', ..] => (self.repeat_capture(at, digit - b'0')?, item + 2),
                _ => {
                    let class = self.class(item)?;
                    let after = item + class.len();
                    match (self.accepts(at, class), self.pattern.get(after)) {
                        (false, Some(b'*' | b'?' | b'-')) => (Some(at), after + 1),
                        (false, _) => return Ok(None),
                        (true, Some(b'?')) => match self.descend(at + 1, after + 1)? {
                            None => (Some(at), after + 1),
                            found => return Ok(found),
                        },
                        (true, Some(b'+')) => return self.longest(at + 1, class, after + 1),
                        (true, Some(b'*')) => return self.longest(at, class, after + 1),
                        (true, Some(b'-')) => return self.shortest(at, class, after + 1),
                        (true, _) => (Some(at + 1), after),
                    }
                }
            };
            let Some(reached) = reached else { return Ok(None) };
            at = reached;
            item = next;
        }
    }

    /// The character class that starts at `item`.
    fn class(&mut self, item: usize) -> Result<&'a [u8], PatternError> {
        let rest = &self.pattern[item..];
        let length = match rest {
            [b'%'] => return Err(PatternError::Pattern("malformed pattern (ends with '%')")),
            [b'%', ..] => 2,
            [b'[', ..] => {
                let mut end = if rest.get(1) == Some(&b'^') { 2 } else { 1 };
                // The first character of a set is a member even if it is a bracket.
                while end < rest.len() {
                    end += if rest[end] == b'%' { 2 } else { 1 };
                    if rest.get(end) == Some(&b']') {
                        break;
                    }
                }
                self.spend(end / 2)?;
                end + 1
            }
            _ => 1,
        };
        rest.get(..length).ok_or(PatternError::Pattern("malformed pattern (missing ']')"))
    }

    #[inline]
    fn accepts(&self, at: usize, class: &[u8]) -> bool {
        self.subject.get(at).is_some_and(|&byte| in_class(byte, class))
    }

    fn longest(&mut self, start: usize, class: &[u8], next: usize) -> MatchResult {
        let mut end = start;
        while self.accepts(end, class) {
            self.spend(1 + class.len() / 4)?;
            end += 1;
        }
        for at in (start..=end).rev() {
            if let found @ Some(_) = self.descend(at, next)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn shortest(&mut self, mut at: usize, class: &[u8], next: usize) -> MatchResult {
        loop {
            let found = self.descend(at, next)?;
            if found.is_some() || !self.accepts(at, class) {
                return Ok(found);
            }
            self.spend(class.len() / 4)?;
            at += 1;
        }
    }

    fn balanced(&mut self, start: usize, open: u8, close: u8) -> MatchResult {
        if self.subject.get(start) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for at in start + 1..self.subject.len() {
            self.spend(1)?;
            match self.subject[at] {
                byte if byte == close && unclosed == 1 => return Ok(Some(at + 1)),
                byte if byte == close => unclosed -= 1,
                byte if byte == open => unclosed += 1,
                _ => {}
            }
        }
        Ok(None)
    }

    fn open_capture(&mut self, capture: Capture, at: usize, next: usize) -> MatchResult {
        *self.captures.get_mut(self.capture_count).ok_or(PatternError::Pattern("too many captures"))? = capture;
        self.capture_count += 1;
        let found = self.descend(at, next)?;
        if found.is_none() {
            self.capture_count -= 1;
        }
        Ok(found)
    }

    fn close_capture(&mut self, at: usize, next: usize) -> MatchResult {
        for index in (0..self.capture_count).rev() {
            if let Capture::Open(start) = self.captures[index] {
                self.captures[index] = Capture::Closed(start, at);
                let found = self.descend(at, next)?;
                if found.is_none() {
                    self.captures[index] = Capture::Open(start);
                }
                return Ok(found);
            }
        }
        Err(PatternError::Pattern("invalid pattern capture"))
    }

    fn repeat_capture(&mut self, at: usize, number: u8) -> MatchResult {
        match self.captures().get(usize::from(number).wrapping_sub(1)) {
            Some(&Capture::Closed(start, end)) => {
                self.spend((end - start) / 32)?;
                Ok(self.subject[at..].starts_with(&self.subject[start..end]).then_some(at + end - start))
            }
            Some(Capture::Position(_)) => Ok(None),
            _ => Err(PatternError::CaptureIndex(number.into())),
        }
    }
}

#[inline]
fn in_class(byte: u8, class: &[u8]) -> bool {
    match class {
        [b'.'] => true,
        [b'%', letter] => in_named_class(byte, *letter),
        [b'[', b'^', members @ .., b']'] => !in_set(byte, members),
        [b'[', members @ .., b']'] => in_set(byte, members),
        _ => class == [byte],
    }
}

fn in_set(byte: u8, mut members: &[u8]) -> bool {
    loop {
        let (found, rest) = match members {
            [] => return false,
            // Lua reads the closing bracket as the escaped character here.
            [b'%'] => return byte == b']',
            [b'%', letter, rest @ ..] => (in_named_class(byte, *letter), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [member, rest @ ..] => (*member == byte, rest),
        };
        if found {
            return true;
        }
        members = rest;
    }
}

fn in_named_class(byte: u8, letter: u8) -> bool {
    let found = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == letter,
    };
    found != letter.is_ascii_uppercase()
}
