//! The members of `game` that reach beyond one game: what is saved, the date, who plays, the stage and the seed.

use mlua::Value;

use super::args;
use super::class::Members;
use super::game::GameHandle;

pub fn declare(members: &mut Members<GameHandle>) {
    members.field("saved", |lua, this| {
        this.refuse_bots("saved")?;
        this.seat.memory.table(lua)
    });
    members.setter("saved", 20_000, |lua, this, value| {
        this.check_writable()?;
        this.seat.memory.assign(lua, &value)
    });
    members.field("today", |_, this| Ok(this.seat.memory.today.clone()));
    members.field("practice", |_, this| Ok(this.seat.memory.practice));
    members.field("attended", |_, this| Ok(this.seat.attended));
    members.field("stage", |_, this| Ok(this.seat.mode.stage.as_ref().map(|stage| stage.number)));
    members.method("reseed", 30, |_, this, seed: Value| {
        this.check_writable()?;
        let seed = args::integer(&seed, "the seed")?;
        this.seat.streams.reseed((seed ^ seed >> 32) as u32);
        Ok(())
    });
}
