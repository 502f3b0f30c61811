//! `find`, `match`, `gmatch` and `gsub`, on the matcher that counts its steps.

use std::ffi::CStr;
use std::ops::Range;

use mlua::ffi::{LUA_TFUNCTION, LUA_TNUMBER, LUA_TSTRING, LUA_TTABLE};

use super::builder::Builder;
use super::matcher::{Capture, Matcher, PatternError};
use crate::lua::meter::Stop;
use crate::lua::natives::Native;
use crate::lua::stack::Stack;

pub const STRING: &[(&CStr, Native)] =
    &[(c"find", find), (c"match", first_match), (c"gmatch", gmatch), (c"gsub", gsub)];

const CALL_COST: usize = 8;
const REPLACEMENT: i32 = 3;

/// A matcher that pays for its steps and raises its errors in Lua.
struct MeteredMatcher<'a> {
    stack: Stack,
    matcher: Matcher<'a>,
    anchored: bool,
}

impl<'a> MeteredMatcher<'a> {
    unsafe fn new(stack: Stack, subject: &'a [u8], pattern: &'a [u8], may_anchor: bool) -> MeteredMatcher<'a> {
        stack.charge(CALL_COST);
        let anchored = may_anchor && pattern.starts_with(b"^");
        MeteredMatcher { stack, matcher: Matcher::new(subject, &pattern[usize::from(anchored)..]), anchored }
    }

    unsafe fn metered<T>(&mut self, work: impl FnOnce(&mut Matcher) -> Result<T, PatternError>) -> T {
        let allowed = self.stack.meter().left();
        self.matcher.steps_left = allowed;
        let result = work(&mut self.matcher);
        self.stack.charge((allowed - self.matcher.steps_left) as usize);
        match result {
            Ok(value) => value,
            Err(PatternError::OutOfSteps) => self.stack.raise_stop(1, Stop::Instructions),
            Err(error) => self.stack.raise(error),
        }
    }

    /// The first match from `from` on that does not end where the last one did.
    unsafe fn next(&mut self, from: usize, last_end: Option<usize>) -> Option<Range<usize>> {
        let last_start = self.matcher.subject.len().min(if self.anchored { from } else { usize::MAX });
        self.metered(|matcher| {
            for start in from..=last_start {
                if let Some(end) = matcher.match_at(start)?.filter(|&end| Some(end) != last_end) {
                    return Ok(Some(start..end));
                }
            }
            Ok(None)
        })
    }

    /// Pushes a capture, counted from 0. If the pattern has none, capture 0 is the whole match.
    unsafe fn push_capture(&self, index: usize, whole: &Range<usize>) {
        let stack = self.stack;
        let subject = self.matcher.subject;
        stack.charge(2);
        match self.matcher.captures().get(index) {
            Some(&Capture::Closed(start, end)) => stack.push_text(&subject[start..end]),
            Some(&Capture::Position(at)) => stack.push_integer(at as i64 + 1),
            Some(Capture::Open(_)) => stack.raise("unfinished capture"),
            None if index == 0 => stack.push_text(&subject[whole.clone()]),
            None => stack.raise(PatternError::CaptureIndex(index as i32 + 1)),
        }
    }

    unsafe fn push_captures(&self, at_least: usize, whole: &Range<usize>) -> i32 {
        let count = self.matcher.captures().len().max(at_least);
        self.stack.make_room_for(count as i32 + 4);
        for index in 0..count {
            self.push_capture(index, whole);
        }
        count as i32
    }

    unsafe fn add_replacement(&self, result: &mut Builder, whole: &Range<usize>) {
        let stack = self.stack;
        match stack.kind(REPLACEMENT) {
            LUA_TFUNCTION => {
                stack.push_copy(REPLACEMENT);
                stack.call(self.push_captures(1, whole), 1);
            }
            LUA_TTABLE => {
                self.push_capture(0, whole);
                stack.get_by_key(REPLACEMENT);
            }
            _ => return self.add_template(result, whole),
        }
        if !stack.is_truthy(-1) {
            stack.pop(1);
            result.add(&self.matcher.subject[whole.clone()]);
        } else if matches!(stack.kind(-1), LUA_TSTRING | LUA_TNUMBER) {
            result.add_top();
        } else {
            stack.raise(format_args!("invalid replacement value (a {})", stack.type_name(-1)));
        }
    }

    unsafe fn add_template(&self, result: &mut Builder, whole: &Range<usize>) {
        let mut template = self.stack.check_text(REPLACEMENT);
        self.stack.charge(template.len() / 8);
        while let Some(escape) = template.iter().position(|&byte| byte == b'%') {
            result.add(&template[..escape]);
            match template.get(escape + 1) {
                Some(b'%') => result.add(b"%"),
                Some(b'0') => result.add(&self.matcher.subject[whole.clone()]),
                Some(digit @ b'1'..=b'9') => {
                    self.push_capture(usize::from(digit - b'1'), whole);
                    result.add_top();
                }
                _ => self.stack.raise("invalid use of '%' in replacement string"),
            }
            template = &template[escape + 2..];
        }
        result.add(template);
    }
}

/// The offset at which the third argument says to start. It may be past the end.
unsafe fn start_offset(stack: Stack, subject: &[u8]) -> usize {
    let length = subject.len() as i64;
    let position = stack.integer_or(3, 1);
    (if position < 0 { length + position } else { position - 1 }).clamp(0, length + 1) as usize
}

unsafe fn no_match(stack: Stack) -> i32 {
    stack.push_nil();
    1
}

unsafe fn find(stack: Stack) -> i32 {
    let subject = stack.check_text(1);
    let pattern = stack.check_text(2);
    let from = start_offset(stack, subject);
    stack.charge(pattern.len() / 4);
    let plain = stack.is_truthy(4) || !pattern.iter().any(|byte| b"^$*+?.([%-".contains(byte));
    let mut search = MeteredMatcher::new(stack, subject, pattern, !plain);
    let found = if plain && from <= subject.len() {
        search.metered(|matcher| matcher.find_plain(from)).map(|start| start..start + pattern.len())
    } else {
        search.next(from, None)
    };
    let Some(whole) = found else { return no_match(stack) };
    stack.push_integer(whole.start as i64 + 1);
    stack.push_integer(whole.end as i64);
    2 + search.push_captures(0, &whole)
}

unsafe fn first_match(stack: Stack) -> i32 {
    let subject = stack.check_text(1);
    let mut search = MeteredMatcher::new(stack, subject, stack.check_text(2), true);
    match search.next(start_offset(stack, subject), None) {
        Some(whole) => search.push_captures(1, &whole),
        None => no_match(stack),
    }
}

unsafe fn gmatch(stack: Stack) -> i32 {
    let subject = stack.check_text(1);
    stack.check_text(2);
    let from = start_offset(stack, subject);
    stack.charge(CALL_COST);
    stack.set_top(2);
    stack.push_integer(from as i64);
    stack.push_boolean(false);
    stack.push_native(next_match, 4);
    1
}

/// The iterator that `gmatch` returns.
unsafe fn next_match(stack: Stack) -> i32 {
    let [subject, pattern, offset, has_matched] = [1, 2, 3, 4].map(Stack::captured);
    let mut search = MeteredMatcher::new(stack, stack.check_text(subject), stack.check_text(pattern), false);
    let from = stack.check_integer(offset) as usize;
    let Some(whole) = search.next(from, stack.is_truthy(has_matched).then_some(from)) else { return 0 };
    stack.push_integer(whole.end as i64);
    stack.replace(offset);
    stack.push_boolean(true);
    stack.replace(has_matched);
    search.push_captures(1, &whole)
}

unsafe fn gsub(stack: Stack) -> i32 {
    let subject = stack.check_text(1);
    let mut search = MeteredMatcher::new(stack, subject, stack.check_text(2), true);
    let max_count = stack.integer_or(4, i64::MAX).min(if search.anchored { 1 } else { i64::MAX });
    let usable = matches!(stack.kind(REPLACEMENT), LUA_TSTRING | LUA_TNUMBER | LUA_TTABLE | LUA_TFUNCTION);
    stack.check_argument(usable, REPLACEMENT, c"string, function or table expected");
    let mut count = 0;
    stack.push_built(|result| {
        let mut copied = 0;
        while count < max_count
            && let Some(whole) = search.next(copied, (count > 0).then_some(copied))
        {
            result.add(&subject[copied..whole.start]);
            search.add_replacement(result, &whole);
            copied = whole.end;
            count += 1;
        }
        result.add(&subject[copied..]);
    });
    stack.push_integer(count);
    2
}
