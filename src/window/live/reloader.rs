//! Holds the running markup, and puts a new version in its place after a save.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use notify::{RecommendedWatcher, RecursiveMode};
use slint::{ComponentHandle, PlatformError};
use slint_interpreter::{Compiler, ComponentDefinition, ComponentInstance, Value};

use super::compiling::{Members, compile, compile_game};
use super::{EDITED, ENTRY, OWN_MARKUP};
use crate::platform::slint_private::types::{list_pictures_too, members_of};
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
/// The gallery gets these from the game when it opens, and again whenever the backend sets one.
const SHARED_WITH_GALLERY: [(&str, &str); 5] = [
    ("Designer", "slow-motion"),
    ("Designer", "gallery-scroll"),
    ("Settings", "theme"),
    ("Settings", "values"),
    ("ThemeFolders", "all"),
];
/// The backend answers these for the gallery as it does for the game.
const GALLERY_CALLS: [(&str, &str); 6] = [
    ("FlipBook", "page"),
    ("Pictures", "cover"),
    ("Pictures", "square"),
    ("Settings", "choose-theme"),
    ("Settings", "set-choice"),
    ("ThemeFolders", "refresh"),
];

thread_local! {
    static RUNNING: RefCell<Weak<RefCell<Reloader>>> = RefCell::default();
}

/// Its public methods are those that Slint's generated code calls. A global's name is empty for the window.
pub struct Reloader {
    compiler: Compiler,
    folder: PathBuf,
    /// What the game's own markup exports, which is its contract with the backend.
    needed: Members,
    members: Members,
    game: ComponentInstance,
    /// It takes over the window, while the game carries on unseen.
    gallery: Option<ComponentInstance>,
    handlers: RefCell<BTreeMap<(String, String), Handler>>,
    carried_over: RefCell<BTreeSet<(String, String)>>,
    _own_markup: tempfile::TempDir,
    _watcher: RecommendedWatcher,
}

impl Reloader {
    /// Markup that is broken from the start leaves the game's own running, to show the error.
    pub fn new(
        mut compiler: Compiler,
        _: PathBuf,
        _: Option<String>,
    ) -> Result<Rc<RefCell<Self>>, PlatformError> {
        list_pictures_too(&mut compiler);
        let own_markup = tempfile::tempdir().map_err(|error| error.to_string())?;
        OWN_MARKUP.extract(own_markup.path()).map_err(|error| error.to_string())?;
        let own = compile(&compiler, own_markup.path(), ENTRY, "AppWindow")?;
        let folder = EDITED.with(|edited| edited.get().cloned()).unwrap_or(own_markup.path().into());
        let needed = members_of(&own);
        let edited = compile_game(&compiler, &folder, &needed);
        let game = edited.as_ref().unwrap_or(&own);
        let on_save = || _ = slint::invoke_from_event_loop(|| Self::reload(false));
        let reloader = Self {
            _watcher: watch(&folder, RecursiveMode::Recursive, on_save).map_err(|error| error.to_string())?,
            _own_markup: own_markup,
            members: members_of(game),
            game: game.create()?,
            gallery: None,
            handlers: RefCell::default(),
            carried_over: RefCell::new(OWN_STATE.map(|(global, name)| (global.into(), name.into())).into()),
            compiler,
            folder,
            needed,
        };
        reloader.equip(edited.err());
        let reloader = Rc::new(RefCell::new(reloader));
        RUNNING.set(Rc::downgrade(&reloader));
        Ok(reloader)
    }

    fn reload(switches_gallery: bool) {
        let Some(this) = RUNNING.with_borrow(Weak::upgrade) else { return };
        let wants_gallery = this.borrow().gallery.is_some() != switches_gallery;
        let outcome = if wants_gallery { Self::open_gallery(&this) } else { Self::open_game(&this) };
        this.borrow().equip(outcome.err());
    }

    fn open_game(this: &RefCell<Self>) -> Result<(), String> {
        let old = this.borrow();
        let definition = compile_game(&old.compiler, &old.folder, &old.needed)?;
        let (game, members) = (old.in_same_window(&definition)?, members_of(&definition));
        for key @ (global, name) in old.carried_over.borrow().iter() {
            let is_from_gallery = SHARED_WITH_GALLERY.contains(&(global, name));
            let source = if is_from_gallery { old.shown() } else { &old.game };
            if let (Ok(value), Some(member)) = (source.get_global_property(global, name), members.get(key)) {
                _ = game.set_global_property(global, name, member.complete(value));
            }
        }
        drop(old);
        let replaced = {
            let mut new = this.borrow_mut();
            new.members = members;
            (std::mem::replace(&mut new.game, game), new.gallery.take())
        };
        drop(replaced);
        let new = this.borrow();
        for ((global, name), handler) in new.handlers.borrow().iter() {
            new.connect(global, name, handler.clone());
        }
        // A theme folder's base may have changed.
        new.invoke_global("ThemeFolders", "refresh", &[]);
        Ok(())
    }

    fn open_gallery(this: &RefCell<Self>) -> Result<(), String> {
        let old = this.borrow();
        let gallery =
            old.in_same_window(&compile(&old.compiler, &old.folder, "gallery.slint", "Gallery")?)?;
        for (global, name) in SHARED_WITH_GALLERY {
            if let Ok(value) = old.shown().get_global_property(global, name) {
                _ = gallery.set_global_property(global, name, value);
            }
        }
        for (global, name) in GALLERY_CALLS {
            if let Some(handler) = old.handlers.borrow().get(&(global.into(), name.into())).cloned() {
                _ = gallery.set_global_callback(global, name, move |arguments| handler(arguments));
            }
        }
        drop(old);
        let replaced = this.borrow_mut().gallery.replace(gallery);
        drop(replaced);
        this.borrow().invoke_global("ThemeFolders", "refresh", &[]);
        Ok(())
    }

    fn in_same_window(&self, definition: &ComponentDefinition) -> Result<ComponentInstance, String> {
        definition.create_with_existing_window(self.game.window()).map_err(|error| error.to_string())
    }

    fn shown(&self) -> &ComponentInstance {
        self.gallery.as_ref().unwrap_or(&self.game)
    }

    /// Turns the designer's tools on in whatever shows, and shows the error.
    fn equip(&self, error: Option<String>) {
        if let Some(error) = &error {
            complain(printable(error));
        }
        let shown = self.shown();
        _ = shown.set_global_property("Designer", "present", true.into());
        _ = shown.set_global_property("Designer", "error", Value::String(error.unwrap_or_default().into()));
        _ = shown.set_global_callback("Designer", "switch-gallery", |_| {
            // Not from inside the markup that is about to be replaced.
            _ = slint::invoke_from_event_loop(|| Self::reload(true));
            Value::Void
        });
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
            let value = member.complete(value);
            if let Some(gallery) =
                self.gallery.as_ref().filter(|_| SHARED_WITH_GALLERY.contains(&(global, name)))
            {
                _ = gallery.set_global_property(global, name, value.clone());
            }
            checked(self.game.set_global_property(global, name, value));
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
