//! A minute of `versus` between real processes on loopback, over a simulated line. The CPU time is read from Linux's `/proc`.

use pillbox::internals::FRAMES_PER_SECOND;

use crate::online::machine::{DIRECT, Machine, agree};

const FRAMES: u32 = 60 * FRAMES_PER_SECOND;

/// The CPU time of all the process's threads, from its start.
fn cpu_milliseconds(machine: &Machine) -> Option<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", machine.child.id())).ok()?;
    let ticks = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2).map(|ticks| ticks.parse::<f64>().ok());
    Some(10.0 * ticks.sum::<Option<f64>>()?)
}

fn play(seats: usize, lag: &str) -> String {
    let flags = format!("--player hard --lag {lag} --max-frames {FRAMES}");
    let mut machines = vec![Machine::start(&format!("host versus --seed 5 --seats {seats} {flags} {DIRECT}"))];
    for _ in 1..seats {
        let guest = machines[0].guest(&flags);
        machines.push(guest);
    }
    let mut worst = [0.0_f64; 4];
    for machine in &mut machines {
        let numbers: Vec<f64> = machine.says("Played ").split(' ').filter_map(|word| word.parse().ok()).collect();
        let [frames, stalls, waits, sent] = numbers[..] else { panic!("the figures have changed") };
        let cpu = cpu_milliseconds(machine).unwrap_or(f64::NAN);
        let each = [1000.0 * stalls, 1000.0 * waits, cpu, sent * f64::from(FRAMES_PER_SECOND) / 1000.0];
        worst = std::array::from_fn(|figure| (each[figure] / frames).max(worst[figure]));
    }
    agree(&mut machines);
    let [stalls, waits, cpu, sent] = worst;
    format!(
        "one hash; at worst {stalls:.1} stalls and {waits:.1} waits in 1,000, {cpu:.2} ms of CPU a frame, {sent:.1} kB/s of inputs"
    )
}

pub fn figures() {
    for (name, lag) in [("150_ms", "150,5"), ("300_ms", "300,10")] {
        for seats in 2..=4 {
            crate::figure(&format!("online_{seats}_players_at_{name}"), || play(seats, lag));
        }
    }
}
