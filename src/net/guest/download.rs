//! A guest's copy of the offered game, from agreeing to it until it has loaded.

use std::sync::Arc;

use crate::net::job::Job;
use crate::net::online::State;
use crate::net::parcel::{Parcel, Unpacked};
use crate::net::recipe::{Loaded, Recipe};
use crate::net::{Offer, PackState};

#[derive(Default)]
pub struct Download {
    recipe: Recipe,
    /// The parcel, and how many bytes of it have come.
    pub agreed: Option<(u32, u32)>,
    bytes: Vec<u8>,
    files: Option<Arc<Unpacked>>,
    /// With the parcel that it is for.
    loading: Option<Job<(u32, Loaded)>>,
}

impl Download {
    pub fn offered(&mut self, offer: Offer, recipe: Recipe, state: &mut State) {
        // Agreeing to one game is no agreement to another, whatever its number.
        if state.offer.as_ref().is_none_or(|old| (old.parcel, old.bytes) != (offer.parcel, offer.bytes)) {
            *self = Download { loading: self.loading.take(), ..Download::default() };
        }
        if offer.bytes == 0 {
            self.agreed = Some((offer.parcel, 0));
        }
        state.loaded.take_if(|loaded| loaded.number != offer.number);
        (state.settings, state.offer, self.recipe) = (recipe.settings(), Some(offer), recipe);
    }

    pub fn agree(&mut self, offer: &Offer) {
        self.agreed.get_or_insert((offer.parcel, 0));
    }

    /// Says whether the host was within its rights to send it.
    pub fn add(&mut self, parcel: u32, chunk: &[u8], offer: Option<&Offer>) -> bool {
        let Some(((agreed, received), offer)) = self.agreed.as_mut().zip(offer) else { return false };
        let fits = *agreed == parcel && *received as usize + chunk.len() <= offer.bytes as usize;
        if fits {
            *received += chunk.len() as u32;
            self.bytes.extend(chunk);
        }
        fits
    }

    pub fn state(&self, state: &State) -> Option<PackState> {
        let offer = state.offer.as_ref()?;
        let receiving = self.agreed.map_or(PackState::Asked, |(_, bytes)| PackState::receiving(bytes as usize, offer));
        Some(if state.loaded.is_some() { PackState::Loaded } else { receiving })
    }

    /// Loads one offer at a time, however fast they come.
    pub fn tick(&mut self, state: &mut State) -> Result<(), String> {
        let Some(offer) = state.offer.clone() else { return Ok(()) };
        let done = Job::finish(&mut self.loading).transpose();
        if let Some((parcel, loaded)) = done.map_err(|why| format!("the host's game does not load: {why}"))?
            && self.agreed == Some((parcel, offer.bytes))
        {
            self.files = Some(loaded.files.clone());
            state.loaded = Some(Arc::new(loaded)).filter(|loaded| loaded.number == offer.number);
        }
        if state.loaded.is_none() && self.loading.is_none() && self.agreed == Some((offer.parcel, offer.bytes)) {
            let (bytes, files, recipe) = (std::mem::take(&mut self.bytes), self.files.clone(), self.recipe.clone());
            self.loading = Some(Job::start(move || {
                let files = files.map_or_else(|| Parcel::from_bytes(&bytes)?.unpack().map(Arc::new), Ok)?;
                Ok((offer.parcel, Loaded::new(&offer, &recipe, files)?))
            }));
        }
        Ok(())
    }
}
