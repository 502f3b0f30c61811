//! Makes the seats that a setup asks for: their number, options, rules and kick policy.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use mlua::{AnyUserData, Function};

use super::{HostedSeat, ModeHost};
use crate::engine::{Game, Kicks, Rules};
use crate::lua::{During, HOOK_BUDGET, RunSpec};
use crate::mods::Failure;
use crate::script::api::{GameHandle, args, kick, records};
use crate::script::hooks::HookName;
use crate::script::options::values_for;
use crate::script::seat::Values;
use crate::script::streams::loading_stream;
use crate::script::{LoadError, OptionValue, Seat, Setting, Setup};

impl ModeHost {
    fn options_and_rules(&self, setup: &Setup, seat: usize) -> Result<(Vec<OptionValue>, Rules), LoadError> {
        let stream = &loading_stream(self.seed);
        let options = values_for(&self.info.options, &setup.settings, Some(seat)).map_err(Failure::Usage)?;
        for ((spec, value), validate) in self.info.options.iter().zip(&options).zip(&self.mode.validators) {
            let Some(validate) = validate else { continue };
            let refusal = self.run("validate", stream, || {
                args::optional(&validate.call(value)?, |why| args::text(why, "what validate returns", 1000))
            })?;
            if let Some(why) = refusal {
                let message = spec.refusal(value, &why);
                return Err(LoadError::RefusedOption { option: spec.name.clone(), value: value.clone(), message });
            }
        }
        let rules = self.run("rules", stream, || self.mode.rules(self.lua(), &options))?;
        Ok((options, rules))
    }

    pub(super) fn count_seats(&self, setup: &Setup) -> Result<usize, LoadError> {
        let (_, rules) = self.options_and_rules(setup, 0)?;
        let least = rules.players as usize;
        let most = rules.max_players as usize;
        let seats = if setup.players.is_empty() { least } else { setup.players.len() };
        if !(least..=most).contains(&seats) {
            return Err(Failure::Usage(format!(
                "mode '{}' takes {}, not {seats}: give a player for each seat",
                self.info.id,
                rules.players_text()
            ))
            .into());
        }
        for Setting { seat, key, .. } in &setup.settings {
            if let Some(seat) = *seat
                && seat >= seats
            {
                return Err(Failure::Usage(format!("option '{}.{key}' is for a seat that is empty", seat + 1)).into());
            }
        }
        Ok(seats)
    }

    pub(super) fn host_seat(
        &self,
        setup: &Setup,
        index: usize,
        forced_kick: Option<&(String, Function)>,
    ) -> Result<HostedSeat, LoadError> {
        let lua = self.lua();
        let (options, mut rules) = self.options_and_rules(setup, index)?;
        rules.apply(setup.handling[index]);
        let (script, policy) = match forced_kick {
            Some((script, policy)) => (script, Some(policy)),
            None => (&self.mode.script, self.mode.hook(HookName::Kick).map(|hook| &hook.chain.function)),
        };
        let mut game = Game::new(rules.clone(), Rc::new(Kicks::standard(&rules)));
        game.watches_moves = self.mode.hook(HookName::Move).is_some();
        game.display.panels = self.info.presentation.panels;
        let seat = Seat::new(index, game, self.info.clone(), options, self.memory.clone(), self.seed);
        let seat = Rc::new(Seat { kick_forced: forced_kick.is_some(), attended: setup.attended[index], ..seat });
        let spec = RunSpec { script, during: &During::Call("kick"), budget: HOOK_BUDGET };
        let handle = self.program.sandbox.run_in_frame(spec, &loading_stream(self.seed), || {
            if let Some(policy) = policy {
                kick::adopt(lua, &seat, policy)?;
            }
            let handle: AnyUserData = lua.convert(GameHandle::for_mode(seat.clone()))?;
            let options = records::options(lua, &self.info.options, &seat.options, true)?;
            let values = Values {
                game: handle.clone(),
                state: lua.create_table()?,
                options,
                kick: policy.cloned(),
                asked: None,
            };
            seat.values.replace(Some(values));
            Ok(handle)
        })?;
        Ok(HostedSeat { seat, handle, canvas: OnceCell::new(), opened: Cell::new(false), forced: RefCell::default() })
    }
}
