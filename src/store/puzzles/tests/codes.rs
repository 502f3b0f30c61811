use super::{any_puzzle, puzzle};
use crate::engine::Random;
use crate::store::puzzles::{Puzzle, code};

const PINNED: &str = "PB14GM14H357G580CFZX540";

fn pinned() -> Puzzle {
    puzzle("Y^ .. R< B> .. .. .. ..\nBv ## #o R* R* Yo B* Y*", &[4, 2])
}

#[test]
fn a_released_code_keeps_its_meaning() {
    assert_eq!((code::write(&pinned()), code::read(PINNED)), (PINNED.into(), Ok(pinned())));
}

#[test]
fn every_puzzle_has_a_code_of_at_most_120_characters_that_reads_back() {
    let lengths = (0..500).map(|seed| {
        let puzzle = any_puzzle(&mut Random::new(seed, 0));
        let text = code::write(&puzzle);
        assert_eq!(code::read(&text), Ok(puzzle));
        text.len()
    });
    assert_eq!(lengths.max(), Some(120));
}

#[test]
fn a_code_survives_chat_programs_and_typing() {
    let split =
        |between| PINNED.as_bytes().chunks(2).map(|it| str::from_utf8(it).unwrap()).collect::<Vec<_>>().join(between);
    let texts = [" ", "\r\n> ", "-", "\u{200b}", "\u{ad}", "\u{a0}"].map(split).into_iter().chain([
        PINNED.to_lowercase(),
        PINNED.replace('1', "l").replace('0', "O"),
        format!("\u{feff}`{PINNED}`\n"),
        format!("PB1 codes are fun! Try {PINNED} if you dare, Zoë"),
    ]);
    for text in texts {
        assert_eq!(code::read(&text), Ok(pinned()), "{text:?}");
    }
    let with_v = "PB1GHS52MVK000000000M000100000000008000000000000000000000000KZ5PBHA";
    assert_eq!(code::read(&with_v.replace('V', "u")).unwrap(), code::read(with_v).unwrap());
}

#[test]
fn a_refusal_says_why() {
    let long = PINNED.to_owned() + &" ".repeat(code::TEXT_LIMIT);
    let cases = [
        ("", "begins with PB1"),
        (&PINNED[..20], "wrong or missing"),
        ("PB1 0000000", "wrong or missing"),
        (&PINNED.replacen('1', "2", 1), "version 2"),
        (&long, "over 4 KiB"),
    ];
    for (text, why) in cases {
        assert!(code::read(text).unwrap_err().contains(why), "{text}");
    }
    let overfull = [&[1, 0][..], &[1; 129]].concat();
    // No capsule, too many, no such capsule, no such cell, an end with no partner, and two ends that share one.
    let shared = [1, 0, 9, 6, 0, 0, 0, 0, 0, 0, 0, 12];
    for digits in [&[0, 3][..], &[9; 12], &[1, 9], &[1, 0, 15], &[1, 0, 9, 3], &shared, &overfull] {
        assert_eq!(
            code::read(&code::encode(digits)),
            Err("its checksum is right, but it is not a valid puzzle".into()),
            "{digits:?}"
        );
    }
}

#[test]
fn damage_is_never_read_as_another_puzzle() {
    let mut refused = 0;
    for seed in 0..2000 {
        let random = &mut Random::new(seed, 0);
        let puzzle = any_puzzle(random);
        let mut text: Vec<_> = code::write(&puzzle).chars().collect();
        for _ in 0..=random.below(3) {
            let at = random.below(text.len() as u64) as usize;
            let noise = char::from_u32(random.below([128, 0x3000][at % 2]) as u32).unwrap();
            match random.below(4) {
                0 => text[at] = noise,
                1 => text.insert(at, noise),
                2 => _ = text.remove(at),
                _ => text.swap(at, at / 2),
            }
        }
        match code::read(&String::from_iter(text)) {
            Ok(read) => assert_eq!(read, puzzle),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 1500);
}

#[test]
fn any_digits_with_a_correct_checksum_are_refused_or_give_a_valid_puzzle() {
    let read = (0..2000).filter_map(|seed| {
        let random = &mut Random::new(seed, 0);
        let length = 1 + random.below(138);
        let bound = 2 + random.below(15);
        code::read(&code::encode(&Vec::from_iter((0..length).map(|_| random.below(bound) as u8)))).ok()
    });
    let puzzles: Vec<_> = read.collect();
    assert!((500..1900).contains(&puzzles.len()));
    for puzzle in puzzles {
        assert_eq!(code::read(&code::write(&puzzle)), Ok(puzzle));
    }
}
