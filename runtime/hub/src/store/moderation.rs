//! What an operator can do, whether or not the hub is running.

use content::{FileLock, ModId, Problem, did_you_mean};
use library::AuthorKey;

use super::Store;

impl Store {
    /// The generation is raised first, so that a running hub reads the folder again even if this is killed halfway.
    fn begin_moderating(&mut self) -> Result<FileLock, Problem> {
        let turn = self.lock()?;
        self.read()?;
        self.state.generation += 1;
        self.write_state().map(|()| turn)
    }

    /// Takes every version out of the index, and keeps the id from being used again. Gives its author's key.
    pub fn remove(&mut self, id: &ModId) -> Result<Option<AuthorKey>, Problem> {
        let _turn = self.begin_moderating()?;
        let unknown = || {
            Problem::error(format!("this hub has no mod `{id}`"))
                .help(did_you_mean(id.as_ref(), self.mods.keys()))
        };
        let mut stored = self.mods.get(id).cloned().ok_or_else(unknown)?;
        stored.is_removed = true;
        let owner = stored.owner.clone();
        self.write_mod(id, stored)?;
        self.write_public_files(std::slice::from_ref(id))
            .map(|()| owner)
    }

    /// Refuses all that the key and its successors send from now on, and strikes its records. Gives how many those were.
    pub fn block(&mut self, key: &AuthorKey) -> Result<usize, Problem> {
        let _turn = self.begin_moderating()?;
        self.state.blocked.insert(key.clone());
        self.write_state()?;
        let struck = self.strike_records(key)?;
        self.write_public_files(&Vec::from_iter(self.mods.keys().cloned()))
            .map(|()| struck)
    }

    pub fn unblock(&mut self, key: &AuthorKey) -> Result<(), Problem> {
        let _turn = self.begin_moderating()?;
        match self.state.blocked.remove(key) {
            true => self.write_state(),
            false => Err(Problem::error("that key isn't blocked")),
        }
    }
}
