//! The members of `game` that read and change the play.

use std::rc::Rc;

use mlua::{IntoLua, Lua, Value};

use super::bottle::{LuaBottle, assign_bottle};
use super::class::{Class, Members, expose};
use super::game::{Caller, GameHandle, cached};
use super::rules::LuaRules;
use super::tiles::{LuaTiles, assign_tiles};
use super::watched::watch;
use super::{
    args, buttons, capsule, game_dialogue, game_display, game_hiding, game_memory, game_question, game_results, kick,
    look_ahead, placements, records,
};
use crate::engine::{Color, Event, FRAME_LIMIT, Garbage, Kicks, ModeRequest};
use crate::lua::{Sandbox, fail};
use crate::script::seat::Seat;

const MAX_QUEUE: usize = 1024;

expose!(GameHandle);

impl GameHandle {
    fn set_capsule(&self, lua: &Lua, value: &Value) -> mlua::Result<()> {
        let rules = self.edit()?.rules.clone();
        let capsule = args::optional(value, |value| capsule::read_new(value, &rules))?;
        let mut game = self.edit()?;
        if let Some(capsule) = capsule.filter(|capsule| !capsule.in_neck() && !game.bottle().clone().lock(capsule)) {
            return Err(capsule::does_not_fit(&capsule));
        }
        game.set_capsule(capsule);
        drop(game);
        self.settle(lua)
    }

    fn set_next(&self, lua: &Lua, value: &Value) -> mlua::Result<()> {
        let rules = self.edit()?.rules.clone();
        let read =
            |item: &Value| Sandbox::charge(lua, capsule::READ_COST).and_then(|()| capsule::read_new(item, &rules));
        let queue = args::list(value, "game.next", MAX_QUEUE, read)?;
        self.edit()?.set_next(queue);
        Ok(())
    }

    fn set_cursor(&self, _: &Lua, value: &Value) -> mlua::Result<()> {
        let at = args::table(value, "game.cursor")?;
        let size = self.edit()?.field_size();
        let (x, y) = args::inside(&at.raw_get("x")?, &at.raw_get("y")?, size)?;
        self.edit()?.set_cursor(x, y);
        Ok(())
    }
}

impl Class for GameHandle {
    const NAME: &'static str = "game";

    fn extra(&self, lua: &Lua, name: &str) -> mlua::Result<Option<Value>> {
        match &self.caller {
            Caller::Scenario(driver) => driver.clone().member(lua, self.seat.index, name),
            _ => Ok(None),
        }
    }

    fn extra_names(&self) -> &'static [&'static str] {
        match &self.caller {
            Caller::Scenario(driver) => driver.names(),
            _ => &[],
        }
    }

    fn declare(members: &mut Members<Self>) {
        members.equality(5, |left, right| Rc::ptr_eq(&left.seat, &right.seat));
        declare_pieces(members);
        declare_facts(members);
        declare_flow(members);
        declare_garbage(members);
        game_dialogue::declare(members);
        game_display::declare(members);
        game_hiding::declare(members);
        game_memory::declare(members);
        game_question::declare(members);
        game_results::declare(members);
        placements::declare(members);
        look_ahead::declare(members);
    }
}

fn declare_pieces(members: &mut Members<GameHandle>) {
    members.field("bottle", |lua, this| {
        cached(lua, &this.bottle, || LuaBottle::Live { seat: this.seat.clone(), writable: this.writable() })
    });
    members.setter("bottle", 30, |lua, this, value| {
        this.check_writable()?;
        assign_bottle(lua, &this.seat, &value)
    });
    members.field("tiles", |lua, this| {
        Sandbox::charge(lua, 25)?;
        let has_tiles = this.seat.game.borrow().tiles.is_some();
        Ok(has_tiles.then(|| LuaTiles::Live { seat: this.seat.clone(), writable: this.writable() }))
    });
    members.setter("tiles", 300, |_, this, value| {
        this.check_writable()?;
        assign_tiles(&this.seat, &value)
    });
    members.field("capsule", |lua, this| {
        let current = this.seat.game.borrow().capsule();
        current.map(|current| watch(lua, this, capsule::to_table(lua, &current)?, GameHandle::set_capsule)).transpose()
    });
    members.setter("capsule", capsule::READ_COST, |lua, this, value| this.set_capsule(lua, &value));
    members.field("next", |lua, this| {
        Sandbox::charge(lua, 30)?;
        let queue: Vec<_> = {
            let game = this.seat.game.borrow();
            game.next()
                .iter()
                .copied()
                .take(if this.writable() { MAX_QUEUE } else { game.rules.preview as usize })
                .collect()
        };
        let tables = queue.iter().map(|queued| capsule::to_table(lua, queued)).collect::<mlua::Result<Vec<_>>>()?;
        watch(lua, this, lua.create_sequence_from(tables)?, GameHandle::set_next)
    });
    members.setter("next", 20, |lua, this, value| this.set_next(lua, &value));
    members.field("cursor", |lua, this| {
        let cursor = this.seat.game.borrow().cursor();
        cursor.map(|cursor| watch(lua, this, records::position(lua, cursor)?, GameHandle::set_cursor)).transpose()
    });
    members.setter("cursor", 30, |lua, this, value| this.set_cursor(lua, &value));
    members.field("kick", |lua, this| {
        this.refuse_bots("kick")?;
        this.seat.with_values(|values| values.kick.clone())?.map_or_else(|| lua.create_function(kick::standard), Ok)
    });
    members.setter("kick", 500, |lua, this, value| {
        let rules = this.edit()?.rules.clone();
        let policy = args::optional(&value, |policy| args::function(policy, "game.kick"))?;
        match &policy {
            _ if this.seat.kick_forced => return Ok(()),
            Some(policy) => kick::adopt(lua, &this.seat, policy)?,
            None => this.edit()?.set_kicks(Rc::new(Kicks::standard(&rules))),
        }
        this.seat.with_values(|values| values.kick = policy)
    });
}

fn declare_facts(members: &mut Members<GameHandle>) {
    members.field("frame", |_, this| Ok(this.seat.game.borrow().frame()));
    members.field("seat", |_, this| Ok(this.seat.index + 1));
    members.field("team", |_, this| Ok(this.seat.game.borrow().team_at(this.seat.index)));
    members.setter("team", 10, |lua, this, value| {
        let team = args::optional(&value, |team| args::whole(team, "game.team", 0..=99))?;
        this.edit()?.team = team.map(|team| team as u8);
        this.settle(lua)
    });
    members.field("status", |_, this| Ok(this.seat.game.borrow().status().name()));
    members.field("phase", |_, this| Ok(this.seat.game.borrow().phase().name()));
    members.field("capsules", |_, this| Ok(this.seat.game.borrow().capsules()));
    members.field("score", |_, this| Ok(this.seat.game.borrow().score()));
    members.setter("score", 10, |_, this, value| {
        this.edit()?.set_score(args::integer(&value, "game.score")?);
        Ok(())
    });
    members.field("rules", |lua, this| {
        cached(lua, &this.rules, || LuaRules { seat: this.seat.clone(), writable: this.writable() })
    });
    members.field("options", |lua, this| match this.caller {
        Caller::Bot(_) => records::options(lua, &this.seat.mode.options, &this.seat.options, false),
        _ => this.seat.with_values(|values| values.options.clone()),
    });
    members.field("actions", |lua, this| {
        Sandbox::charge(lua, 40)?;
        lua.create_sequence_from(this.seat.mode.actions.iter().map(|action| action.name.as_str()))
    });
    members.field("state", |_, this| {
        this.refuse_bots("state")?;
        this.seat.with_values(|values| values.state.clone())
    });
    members.setter("state", 10, |_, this, value| {
        this.check_writable()?;
        let state = args::table(&value, "game.state")?;
        this.seat.with_values(|values| values.state = state)
    });
    members.field("opponents", |lua, this| {
        let others = this.seat.everyone().filter(|seat| seat.index != this.seat.index);
        Sandbox::charge(lua, 15)?;
        records::list(lua, others, |seat| this.opponent(lua, seat))
    });
}

fn declare_flow(members: &mut Members<GameHandle>) {
    let requests = [
        ("win", ModeRequest::Win),
        ("lose", ModeRequest::Lose),
        ("tie", ModeRequest::Draw),
        ("resolve", ModeRequest::Resolve),
        ("restart", ModeRequest::Restart),
        ("halt", ModeRequest::Halt),
    ];
    for (name, request) in requests {
        members.method(name, 10, move |lua, this, ()| {
            this.edit()?.request(request);
            this.settle(lua)
        });
    }
    members.method("pop", 40, |_, this, (x, y): (Value, Value)| {
        let (x, y) = args::position(&x, &y)?;
        Ok(this.edit()?.burst(x, y))
    });
    members.method("spare", 20, |_, this, (x, y): (Value, Value)| {
        let (x, y) = args::position(&x, &y)?;
        Ok(this.edit()?.spare(x, y))
    });
    members.method("lock", 60, |lua, this, ()| {
        let locked = this.edit()?.lock();
        this.settle(lua)?;
        Ok(locked)
    });
    members.method("held", 20, |_, this, button: Value| {
        this.refuse_bots("held")?;
        let button = buttons::named(&args::short_text(&button, "the button")?, &this.seat.mode).map_err(fail)?;
        Ok(this.seat.game.borrow().held().has(button))
    });
    members.method("pressed", 20, |_, this, button: Value| {
        this.refuse_bots("pressed")?;
        let button = buttons::named(&args::short_text(&button, "the button")?, &this.seat.mode).map_err(fail)?;
        Ok(this.seat.game.borrow().pressed().has(button))
    });
    members.method("super", 1, |_, this, given| this.seat.call_super(given));
    members.method("later", 30, |_, this, (frames, function): (Value, Value)| {
        let due = this.edit()?.frame() + args::whole(&frames, "the frames", 0..=FRAME_LIMIT as i32)? as u32;
        let function = args::function(&function, "what to do later")?;
        let mut timers = this.seat.timers.borrow_mut();
        if timers.len() == Seat::MAX_TIMERS {
            return Err(fail(format!("too many calls wait for later: the limit is {}", Seat::MAX_TIMERS)));
        }
        timers.push((due, function));
        Ok(())
    });
}

fn declare_garbage(members: &mut Members<GameHandle>) {
    members.field("garbage", |lua, this| {
        let pending = Color::spell(&this.seat.game.borrow().garbage.pending);
        pending.into_lua(lua)
    });
    members.setter("garbage", 30, |_, this, value| {
        this.edit()?.garbage.pending = args::garbage(&value, "game.garbage")?;
        Ok(())
    });
    members.method("send_garbage", 30, |lua, this, (colors, seat): (Value, Value)| {
        let colors = args::garbage(&colors, "the garbage")?;
        let seats = this.seat.everyone().count() as i32;
        let target =
            args::optional(&seat, |seat| args::whole(seat, "the seat", 1..=seats))?.map(|seat| seat as usize - 1);
        let mut game = this.edit()?;
        if !colors.is_empty() && game.garbage.outgoing.len() < Garbage::MAX_PENDING {
            game.report(Event::Attack(colors.len()));
            game.garbage.outgoing.push((target, colors));
        }
        drop(game);
        this.settle(lua)
    });
}
