//! Compares the features and the look-ahead with plain models of what the manual says.

mod features;
mod look_ahead;
mod network;

use crate::engine::*;

fn any_rules(random: &mut Random) -> Rules {
    let mut between = |least: u64, most: u64| RuleValue::Number((least + random.below(most + 1 - least)) as i64);
    let sizes = [
        vec![],
        vec![("width", between(4, 8)), ("height", between(4, 16)), ("run", between(2, 8))],
        vec![("width", between(4, 16)), ("height", between(4, 32)), ("colors", between(1, 6)), ("run", between(2, 8))],
    ];
    Rules::with(sizes[random.below(3) as usize].clone()).unwrap()
}

fn any_color(rules: &Rules, random: &mut Random) -> Color {
    Color::new(random.below(rules.colors as u64) as usize).unwrap()
}

/// Viruses, some of them perhaps tagged, and the capsules of a careless player.
fn any_bottle(rules: &Rules, random: &mut Random) -> Bottle {
    let (mut bottle, crowding, tags) = (Bottle::new(rules), random.below(7), 1 + random.below(2));
    for (x, y) in (3..=rules.height).flat_map(|y| (1..=rules.width).map(move |x| (x, y))) {
        let virus = Cell { tag: random.below(tags) as u8, ..Cell::new(any_color(rules, random), Shape::Virus) };
        if random.below(10) < crowding {
            bottle.set(x, y, Some(virus));
        }
    }
    let kicks = Kicks::standard(rules);
    for _ in 0..random.below(25) {
        let places = bottle.placements(&kicks, &any_capsule(rules, random));
        if let Some(place) = places.get(random.below(places.len().max(1) as u64) as usize) {
            bottle.place(place);
        }
    }
    bottle
}

fn any_capsule(rules: &Rules, random: &mut Random) -> Capsule {
    Capsule::horizontal(rules.spawn_x, rules.spawn_y, [0, 1].map(|_| any_color(rules, random)))
}
