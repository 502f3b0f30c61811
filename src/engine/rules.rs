//! The numbers and switches that a mode sets. Their names, ranges and defaults are part of the Lua API.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleValue {
    Number(i64),
    Switch(bool),
    Match(Matching),
}

/// Which arrangements of cells count as a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matching {
    Lines,
    /// Diagonal lines, as well as horizontal and vertical ones.
    Diagonals,
    /// Cells that touch by their sides.
    Groups,
    None,
    /// A full row, whatever its colours.
    Rows,
}

impl Matching {
    pub const ALL: [Matching; 5] =
        [Matching::Lines, Matching::Diagonals, Matching::Groups, Matching::None, Matching::Rows];

    pub fn name(self) -> &'static str {
        ["lines", "diagonals", "groups", "none", "rows"][self as usize]
    }
}

/// A minute, which is longer than any timing needs.
const MAX_DELAY: i32 = 3600;

macro_rules! rules {
    (
        numbers { $($(#[$number_doc:meta])* $number:ident = $default:expr, $range:expr;)* }
        switches { $($(#[$switch_doc:meta])* $switch:ident = $on:expr;)* }
    ) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Rules {
            $($(#[$number_doc])* pub $number: i32,)*
            $($(#[$switch_doc])* pub $switch: bool,)*
            /// Scripts call this rule `match`.
            pub matching: Matching,
        }

        super::unshared!(Copy: Matching);
        super::unshared!(struct Rules { $($number,)* $($switch,)* matching });

        impl Default for Rules {
            fn default() -> Rules {
                Rules { $($number: $default,)* $($switch: $on,)* matching: Matching::Lines }
            }
        }

        impl Rules {
            pub const NAMES: &[&str] = &[$(stringify!($number),)* $(stringify!($switch),)* "match"];

            pub fn get(&self, name: &str) -> Option<RuleValue> {
                match name {
                    $(stringify!($number) => Some(RuleValue::Number(self.$number.into())),)*
                    $(stringify!($switch) => Some(RuleValue::Switch(self.$switch)),)*
                    "match" => Some(RuleValue::Match(self.matching)),
                    _ => None,
                }
            }

            /// Sets one rule, and checks its own range. [`Rules::check`] checks the rules that depend on each other.
            pub fn set(&mut self, name: &str, value: RuleValue) -> Result<(), String> {
                match (name, value) {
                    $((stringify!($number), RuleValue::Number(value)) => self.$number = number(name, value, $range)?,)*
                    $((stringify!($switch), RuleValue::Switch(on)) => self.$switch = on,)*
                    ("match", RuleValue::Match(matching)) => self.matching = matching,
                    _ => return Err(format!("there is no rule '{name}' that can be {value:?}")),
                }
                Ok(())
            }
        }
    };
}

rules! {
    numbers {
        width = 8, 4..=16;
        height = 16, 4..=32;
        colors = 3, 1..=6;
        run = 4, 2..=8;
        /// The minimum number of seats, which is also the default.
        players = 1, 1..=4;
        max_players = 1, 1..=4;
        /// The left half's column.
        spawn_x = 4, 1..=15;
        /// 0 is the neck.
        spawn_y = 0, 0..=32;
        preview = 1, 0..=6;
        /// Frames per row. 0 is no gravity.
        gravity = 30, 0..=MAX_DELAY;
        soft_drop = 2, 1..=60;
        repeat_delay = 10, 1..=60;
        repeat_rate = 3, 1..=60;
        /// From a lock to the first search or fall pass.
        land_delay = 3, 0..=MAX_DELAY;
        /// From a fall pass that moved nothing to the search.
        match_delay = 1, 0..=MAX_DELAY;
        /// From a match to the removal. At least 1, so that no chain of waves can fill a frame.
        pop_delay = 12, 1..=MAX_DELAY;
        /// From the removal to the next fall pass.
        clear_delay = 4, 0..=MAX_DELAY;
        fall_delay = 5, 0..=MAX_DELAY;
        /// From a search that found nothing to `on_settle`.
        settle_delay = 1, 0..=MAX_DELAY;
        /// From garbage's arrival to its first fall pass.
        garbage_delay = 8, 1..=MAX_DELAY;
        spawn_delay = 4, 0..=MAX_DELAY;
        /// From a capsule's appearance to `on_capsule`. Buttons act from the frame after that.
        control_delay = 0, 0..=MAX_DELAY;
        /// The pause before the first capsule of a bottle.
        ready_delay = 0, 0..=MAX_DELAY;
        /// The side of the block that the cursor covers. 0 is no cursor.
        cursor = 0, 0..=4;
        /// Frames that a capsule rests after gravity finds it blocked.
        lock_delay = 0, 0..=MAX_DELAY;
        /// How many shifts or turns may restart the lock delay.
        lock_resets = 0, 0..=255;
        garbage_rows = 1, 1..=16;
    }
    switches {
        /// Whether the player's own repeat and soft-drop settings apply.
        handling = true;
        hard_drop = true;
        ghost = true;
        /// A shift that a cell blocked is tried again on the next frame.
        recharge = true;
        /// The order within a frame is fall, shift, turn, instead of shift, turn, fall.
        fall_first = false;
        /// Turning flat without a kick while Left is held also moves one cell left.
        double_left = false;
        /// The repeat timer pauses between capsules.
        frozen_repeat = false;
        /// Soft drop acts on odd frames, and only while Down is the only direction held.
        odd_frame_drop = false;
        /// With both directions held, Right is tried and then Left. Otherwise the newer one wins.
        both_directions = false;
        /// A lock is followed by a fall pass, not by a search.
        fall_after_lock = false;
        /// `land_delay` is at least the row that the capsule locked in.
        depth_delay = false;
        /// A wave that needs its vertical runs is matched a frame later. That frame is taken from `pop_delay`.
        late_vertical = false;
        /// `spawn_delay` and `ready_delay` last a frame longer if they would end on an even frame.
        odd_frame_spawn = false;
        /// Tiles show slices of a picture, not numbers.
        picture = false;
        /// The highest tile is drawn as a gap.
        blank_tile = false;
        /// Arrows on the cursor's block of tiles show that a click turns it counter-clockwise.
        ccw_arrows = false;
        /// Records rank won games by time, not by score.
        rank_by_time = false;
        /// Cells with nothing under them fall.
        cascade = true;
        /// A soft drop that finds the capsule blocked locks it at once, without `lock_delay`.
        soft_drop_locks = true;
    }
}

fn number(name: &str, value: i64, range: std::ops::RangeInclusive<i32>) -> Result<i32, String> {
    let within = i32::try_from(value).ok().filter(|number| range.contains(number));
    within.ok_or_else(|| {
        format!("rule '{name}' must be a whole number from {} to {}, not {value}", range.start(), range.end())
    })
}

impl Rules {
    /// The rules that cannot change once a game has begun.
    pub const FIXED: &[&str] = &["width", "height", "colors", "run", "players", "max_players"];

    /// The default rules with these changes. The neck stays in the middle unless `spawn_x` is among them.
    pub fn with<'a>(changes: impl IntoIterator<Item = (&'a str, RuleValue)>) -> Result<Rules, String> {
        let mut rules = Rules::default();
        let mut neck_placed = false;
        for (name, value) in changes {
            rules.set(name, value)?;
            neck_placed |= name == "spawn_x";
        }
        if !neck_placed {
            rules.spawn_x = rules.width / 2;
        }
        rules.max_players = rules.max_players.max(rules.players);
        rules.check()?;
        Ok(rules)
    }

    pub fn check(&self) -> Result<(), String> {
        number("spawn_x", self.spawn_x.into(), 1..=self.width - 1)?;
        number("spawn_y", self.spawn_y.into(), 0..=self.height)?;
        Ok(())
    }

    /// How many can play, as in "2 to 4 players".
    pub fn players_text(&self) -> String {
        match (self.players, self.max_players) {
            (1, 1) => "1 player".into(),
            (least, most) if least == most => format!("{least} players"),
            (least, most) => format!("{least} to {most} players"),
        }
    }

    /// The frames from a lock in row `y` to the first search or fall pass.
    #[inline]
    pub fn landing_frames(&self, y: i32) -> i32 {
        if self.depth_delay { self.land_delay.max(y) } else { self.land_delay }
    }

    /// The frames from a lock in row `y` until the next capsule is under control, if no garbage or hook intervenes.
    #[inline]
    pub fn frames_after_lock(&self, y: i32, outcome: &super::Outcome) -> u32 {
        let first_search = self.landing_frames(y) + if self.fall_after_lock { self.match_delay } else { 0 };
        let waves = i32::from(outcome.chain) * (self.pop_delay + self.clear_delay + self.match_delay);
        let entry = self.settle_delay + self.spawn_delay + self.control_delay;
        (first_search + waves + i32::from(outcome.falls) * self.fall_delay + entry) as u32
    }

    /// Overrides the mode's timings with a player's own, if the mode allows it.
    pub fn apply(&mut self, handling: Handling) {
        if self.handling {
            let own = |setting: Option<u8>, rule| setting.map_or(rule, |frames| i32::from(frames).clamp(1, 60));
            self.repeat_delay = own(handling.repeat_delay, self.repeat_delay);
            self.repeat_rate = own(handling.repeat_rate, self.repeat_rate);
            self.soft_drop = own(handling.soft_drop, self.soft_drop);
        }
    }
}

/// A player's own timings, in frames. `None` uses the mode's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handling {
    pub repeat_delay: Option<u8>,
    pub repeat_rate: Option<u8>,
    pub soft_drop: Option<u8>,
}
