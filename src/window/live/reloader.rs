//! Holds the running markup, and puts a new version in its place after a save.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use notify::{RecommendedWatcher, RecursiveMode};
use slint::{ComponentHandle, PlatformError};
use slint_interpreter::{Compiler, ComponentInstance, Value};

use super::compiling::{Checker, Members, compile};
use super::{Source, ignored, source};
use crate::platform::slint_private::types::members_of;
use crate::platform::watch::watch;
use crate::system::terminal::{complain, printable};

type Handler = Rc<dyn Fn(&[Value]) -> Value>;

/// What the markup sets by itself, and a reload has to keep. Whatever the backend has set is kept too.
const OWN_STATE: [(&str, &str); 7] = [
    ("Screen", "page"),
    ("Screen", "width"),
    ("Screen", "height"),
    ("Table", "ending"),
    ("Table", "flag-mode"),
    ("Designer", "slow-motion"),
    ("Designer", "gallery-scroll"),
];

thread_local! {
    static RUNNING: RefCell<Weak<RefCell<Reloader>>> = RefCell::default();
}

/// Its public methods are those that Slint's generated code calls. A global's name is empty for the window.
pub struct Reloader {
    members: Members,
    game: ComponentInstance,
    handlers: RefCell<BTreeMap<(String, String), Handler>>,
    carried_over: RefCell<BTreeSet<(String, String)>>,
    /// `None` in an edition, whose markup was checked when it was made and does not change.
    editing: Option<Editing>,
}

struct Editing {
    checker: Checker,
    folder: PathBuf,
    _watcher: RecommendedWatcher,
}

impl Reloader {
    /// Markup that is broken from the start leaves the game's own running, to show the error.
    pub fn new(
        compiler: Compiler,
        _: PathBuf,
        _: Option<String>,
    ) -> Result<Rc<RefCell<Self>>, PlatformError> {
        let (game, editing, error) = match source() {
            Source::Own => (Checker::new(compiler)?.own().clone(), None, None),
            Source::Fixed(folder) => (compile(&compiler, &folder)?, None, None),
            Source::Edited(folder) => {
                let checker = Checker::new(compiler)?;
                let on_save = || _ = slint::invoke_from_event_loop(Self::reload);
                let _watcher =
                    watch(&folder, RecursiveMode::Recursive, on_save).map_err(|error| error.to_string())?;
                let edited = checker.compile(&folder);
                let game = edited.as_ref().unwrap_or(checker.own()).clone();
                (game, Some(Editing { checker, folder, _watcher }), edited.err())
            }
        };
        let reloader = Self {
            members: members_of(&game),
            game: game.create()?,
            handlers: RefCell::default(),
            carried_over: RefCell::new(OWN_STATE.map(|(global, name)| (global.into(), name.into())).into()),
            editing,
        };
        reloader.show_designer_status(error);
        let reloader = Rc::new(RefCell::new(reloader));
        RUNNING.set(Rc::downgrade(&reloader));
        Ok(reloader)
    }

    fn reload() {
        let Some(this) = RUNNING.with_borrow(Weak::upgrade) else { return };
        let outcome = Self::replace_game(&this);
        this.borrow().show_designer_status(outcome.err());
    }

    fn replace_game(this: &RefCell<Self>) -> Result<(), String> {
        let old = this.borrow();
        let Some(Editing { checker, folder, .. }) = &old.editing else { return Ok(()) };
        let definition = checker.compile(folder)?;
        let game =
            definition.create_with_existing_window(old.game.window()).map_err(|error| error.to_string())?;
        let members = members_of(&definition);
        for key @ (global, name) in old.carried_over.borrow().iter() {
            if let (Ok(value), Some(member)) = (old.game.get_global_property(global, name), members.get(key))
            {
                _ = game.set_global_property(global, name, member.complete(value));
            }
        }
        drop(old);
        let replaced = {
            let mut new = this.borrow_mut();
            new.members = members;
            std::mem::replace(&mut new.game, game)
        };
        drop(replaced);
        let new = this.borrow();
        for ((global, name), handler) in new.handlers.borrow().iter() {
            new.connect(global, name, handler.clone());
        }
        // A theme folder's base may have changed.
        new.invoke_global("ThemeFolders", "refresh", &[]);
        new.invoke_global("Designer", "reloaded", &[]);
        Ok(())
    }

    /// Turns the designer's tools on, and shows the error or else the first warning.
    fn show_designer_status(&self, error: Option<String>) {
        let Some(Editing { folder, .. }) = &self.editing else { return };
        let warnings = ignored::uses_in(folder);
        error.iter().chain(&warnings).for_each(|fault| complain(printable(fault)));
        let text = |text: Option<String>| Value::String(text.unwrap_or_default().into());
        _ = self.game.set_global_property("Designer", "present", true.into());
        _ = self.game.set_global_property("Designer", "error", text(error));
        _ = self.game.set_global_property("Designer", "warning", text(warnings.into_iter().next()));
    }

    fn connect(&self, global: &str, name: &str, handler: Handler) {
        let handler = move |arguments: &[Value]| handler(arguments);
        match global {
            "" => checked(self.game.set_callback(name, handler)),
            _ => checked(self.game.set_global_callback(global, name, handler)),
        }
    }

    pub fn instance(&self) -> &ComponentInstance {
        &self.game
    }

    pub fn get_property(&self, name: &str) -> Value {
        checked(self.game.get_property(name))
    }

    pub fn invoke(&self, name: &str, arguments: &[Value]) -> Value {
        checked(self.game.invoke(name, arguments))
    }

    pub fn set_callback(&self, name: &str, handler: Handler) {
        self.set_global_callback("", name, handler);
    }

    pub fn get_global_property(&self, global: &str, name: &str) -> Value {
        checked(self.game.get_global_property(global, name))
    }

    pub fn set_global_property(&self, global: &str, name: &str, value: Value) {
        let key = (global.into(), name.into());
        if let Some(member) = self.members.get(&key) {
            self.carried_over.borrow_mut().insert(key);
            checked(self.game.set_global_property(global, name, member.complete(value)));
        }
    }

    pub fn invoke_global(&self, global: &str, name: &str, arguments: &[Value]) -> Value {
        checked(self.game.invoke_global(global, name, arguments))
    }

    pub fn set_global_callback(&self, global: &str, name: &str, handler: Handler) {
        self.handlers.borrow_mut().insert((global.into(), name.into()), handler.clone());
        self.connect(global, name, handler);
    }
}

/// Every name and type was checked when the markup was compiled, so an error here is a fault of that check.
fn checked<T: Default>(outcome: Result<T, impl Debug>) -> T {
    outcome.inspect_err(|error| complain(format_args!("flipmine-design: {error:?}"))).unwrap_or_default()
}
