//! A guest's copy of the offered game, from agreeing to receive it until it has loaded.

use std::sync::Arc;

use crate::mods::Task;
use crate::net::clock::TimeSource;
use crate::net::events::OnlineError;
use crate::net::game::{LoadedGame, ModFiles, ModFolder, WireSetup};
use crate::net::lobby::GameOffer;
use crate::net::wire::DownloadProgress;

pub struct Download {
    offer: GameOffer,
    setup: WireSetup,
    files: FileTransfer,
    /// A task runs one job at a time, so offers are loaded one at a time however fast they come.
    loading: Task<Result<LoadedGame, String>>,
    loaded: Option<Arc<LoadedGame>>,
}

enum FileTransfer {
    NotAgreed,
    Receiving(Vec<u8>),
    /// Every byte has come, and the files are being written to a folder.
    Unpacking(Arc<Vec<u8>>),
    Unpacked(Arc<ModFolder>),
}

impl Download {
    /// The files of the `previous` offer are kept if they are the same.
    pub fn new(offer: GameOffer, setup: WireSetup, previous: Option<Download>) -> Download {
        let mut download =
            Download { offer, setup, files: FileTransfer::NotAgreed, loading: Task::default(), loaded: None };
        if let Some(previous) = previous {
            download.loading = previous.loading;
            // Agreeing to receive some files is no agreement to receive others, whatever their id.
            if previous.offer.files_id == download.offer.files_id && previous.offer.bytes == download.offer.bytes {
                download.files = previous.files;
                download.loaded = previous.loaded.filter(|loaded| loaded.number == download.offer.number);
            }
        }
        if download.offer.bytes == 0 {
            download.agree();
        }
        download.load_if_complete();
        download
    }

    pub fn offer(&self) -> &GameOffer {
        &self.offer
    }

    pub fn loaded(&self) -> Option<&Arc<LoadedGame>> {
        self.loaded.as_ref()
    }

    /// `None` until this machine has agreed.
    pub fn progress(&self) -> Option<DownloadProgress> {
        let bytes = match &self.files {
            FileTransfer::NotAgreed => return None,
            FileTransfer::Receiving(bytes) => bytes.len() as u32,
            FileTransfer::Unpacking(_) | FileTransfer::Unpacked(_) => self.offer.bytes,
        };
        Some(DownloadProgress { files_id: self.offer.files_id, bytes })
    }

    pub fn agree(&mut self) {
        if let FileTransfer::NotAgreed = self.files {
            self.files = FileTransfer::Receiving(Vec::new());
        }
    }

    /// Fails if this machine has not agreed to these bytes.
    pub fn add_chunk(&mut self, files_id: u32, chunk: &[u8]) -> Result<(), OnlineError> {
        let FileTransfer::Receiving(bytes) = &mut self.files else { return Err(OnlineError::BadMessage) };
        if files_id != self.offer.files_id || bytes.len() + chunk.len() > self.offer.bytes as usize {
            return Err(OnlineError::BadMessage);
        }
        bytes.extend(chunk);
        self.load_if_complete();
        Ok(())
    }

    fn load_if_complete(&mut self) {
        if let FileTransfer::Receiving(bytes) = &mut self.files
            && bytes.len() == self.offer.bytes as usize
        {
            self.files = FileTransfer::Unpacking(Arc::new(std::mem::take(bytes)));
        }
        let number = self.offer.number;
        match &self.files {
            FileTransfer::Unpacking(bytes) => {
                let bytes = bytes.clone();
                let setup = self.setup.clone();
                let unpack = move || ModFiles::from_bytes(&bytes)?.unpack();
                self.loading.queue(move || LoadedGame::new(number, &setup, Arc::new(unpack()?)));
            }
            FileTransfer::Unpacked(folder) if self.loaded.is_none() => {
                let folder = folder.clone();
                let setup = self.setup.clone();
                self.loading.queue(move || LoadedGame::new(number, &setup, folder));
            }
            _ => {}
        }
    }

    pub fn update(&mut self, clock: &dyn TimeSource) -> Result<(), OnlineError> {
        // Until the files are complete, any job of the task is for an earlier offer. The next job replaces that one.
        if self.loaded.is_none()
            && matches!(self.files, FileTransfer::Unpacking(_) | FileTransfer::Unpacked(_))
            && let Some(result) = self.loading.poll(clock.task_timeout())
        {
            let loaded = result.map_err(|why| OnlineError::Failed(format!("the host's game does not load: {why}")))?;
            self.files = FileTransfer::Unpacked(loaded.files.clone());
            self.loaded = Some(Arc::new(loaded));
        }
        Ok(())
    }
}
