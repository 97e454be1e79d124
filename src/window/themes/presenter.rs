//! The markup's `ThemeFolders`, and its choice of theme.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{RecommendedWatcher, RecursiveMode};
use slint::{ComponentHandle, Model};

use super::EDITION;
use super::folder::{Folder, find_all};
use super::media::Detail;
use super::motion::Playback;
use crate::controller::{Controller, Launch};
use crate::motion::Motion;
use crate::platform::sounds::Sounds;
use crate::platform::watch::watch;
use crate::store::ThemeName;
use crate::store::theme_folder::root_of;
use crate::system::terminal::{complain, printable};
use crate::window::Link;
use crate::window::convert::list;
use crate::window::markup::{AppWindow, Look, Settings, ThemeFolders};
use crate::window::pages::settings;

/// The markup's number for following the system. Its own themes count from 0, and the folders follow them.
const SYSTEM: i32 = -1;
/// For a chosen theme that is not there. It looks like the system's, but choosing that is still a change.
const MISSING: i32 = -2;

#[derive(Default)]
pub struct Themes {
    /// The folders that are searched for themes. If two hold the same name, the earlier one wins.
    parents: RefCell<Vec<PathBuf>>,
    program: RefCell<Option<PathBuf>>,
    folders: RefCell<Vec<Folder>>,
    /// The theme that is read whole, and watched.
    loaded: RefCell<String>,
    watcher: RefCell<Option<RecommendedWatcher>>,
    was_saved: Arc<AtomicBool>,
    /// The number that the markup was last given.
    shown: Cell<i32>,
    sounds: Rc<RefCell<Sounds>>,
    playback: Playback,
}

impl Themes {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        self.find_folders(window);
        self.playback.bind(window);
        let (refreshing, choosing) = (link.clone(), link.clone());
        window.global::<ThemeFolders>().on_refresh(move || {
            refreshing.with_app(|app| {
                app.act(|controller| app.presenters.themes.refresh(app.window(), controller))
            });
        });
        window.global::<Settings>().on_choose_theme(move |number| {
            choosing.with_app(|app| {
                let name = usize::try_from(number - SYSTEM)
                    .ok()
                    .and_then(|place| app.theme_names().into_iter().nth(place))
                    // The plain game shares the settings, and has no theme of that name.
                    .filter(|name| name != EDITION);
                app.act(|controller| controller.settings.set_theme(name.map(ThemeName).unwrap_or_default()));
            });
        });
    }

    pub fn load_if_saved(&self, window: &AppWindow, controller: &mut Controller) {
        if self.was_saved.swap(false, Ordering::SeqCst) {
            self.load_chosen(window, controller, true);
        }
    }

    pub fn look_in(&self, window: &AppWindow, launch: &Launch) {
        self.parents.replace(launch.folders.theme_folder_parents());
        #[cfg(feature = "live")]
        self.parents.borrow_mut().splice(..0, crate::window::live::theme_folders());
        self.program.replace(launch.program.clone());
        self.find_folders(window);
    }

    /// The first is the choice that follows the system's light or dark setting.
    pub fn names(&self, window: &AppWindow) -> Vec<String> {
        let (in_markup, folders) = (window.get_themes(), self.folders.borrow());
        let own =
            in_markup.iter().map(|look| look.id.into()).chain(folders.iter().map(|folder| folder.id.clone()));
        [ThemeName::default().0].into_iter().chain(own).collect()
    }

    pub fn sounds(&self) -> Rc<RefCell<Sounds>> {
        self.sounds.clone()
    }

    /// The folder in use stays even if it has gone, so that the game keeps its look.
    fn find_folders(&self, window: &AppWindow) {
        let found = find_all(&self.parents.borrow());
        let mut before = self.folders.take();
        before.retain(|folder| folder.id == *self.loaded.borrow() || ThemeName::folder(&folder.id).is_some());
        let mut names = self.names(window);
        let mut folders = self.folders.borrow_mut();
        for (id, path) in
            found.into_iter().chain(before.iter().map(|folder| (folder.id.clone(), folder.path.clone())))
        {
            if !names.contains(&id) {
                let look =
                    before.iter().find(|folder| folder.id == id).and_then(|folder| folder.look.clone());
                names.push(id.clone());
                folders.push(Folder { id, path, look });
            }
        }
    }

    fn refresh(&self, window: &AppWindow, controller: &mut Controller) {
        self.find_folders(window);
        for folder in self.folders.borrow_mut().iter_mut().filter(|folder| folder.id != *self.loaded.borrow())
        {
            // A broken one is listed all the same, and choosing it says what is wrong.
            _ = folder.read(window, Detail::Preview, self.program.borrow().as_deref());
        }
        self.load_chosen(window, controller, false);
    }

    /// Only someone who is editing a theme is told of its warnings.
    pub fn load_chosen(&self, window: &AppWindow, controller: &mut Controller, was_saved: bool) {
        let id = self.chosen_id(window, controller);
        let mut folders = self.folders.borrow_mut();
        if let Some(path) = ThemeName::folder(&id).filter(|_| folders.iter().all(|folder| folder.id != id)) {
            folders.push(Folder { id: id.clone(), path: Some(path.into()), look: None });
        }
        let is_new = self.loaded.replace(id.clone()) != id;
        let chosen = folders.iter_mut().find(|folder| folder.id == id);
        self.watch(chosen.as_ref().and_then(|folder| folder.path.as_deref()), controller);
        if is_new {
            self.sounds.take();
            self.playback.set(window, Motion::default(), false);
        }
        let error = chosen.and_then(|folder| {
            match folder.read(window, Detail::Whole, self.program.borrow().as_deref()) {
                Ok(theme) => {
                    self.sounds.replace(theme.sounds);
                    self.playback.set(window, theme.motion, id == EDITION || is_markup_edited());
                    theme.warnings.into_iter().find(|_| was_saved)
                }
                Err(error) => {
                    if is_new {
                        folder.look =
                            Some(Look { name: folder.shown_look(window).name, ..self.last_shown(window) });
                    }
                    Some(error)
                }
            }
        });
        controller.notices.report_on_theme(error);
        let looks = folders.iter().map(|folder| folder.shown_look(window));
        window.global::<ThemeFolders>().set_all(list(looks));
        drop(folders);
        let place = self.names(window).iter().position(|name| *name == id);
        self.shown.set(place.map_or(MISSING, |place| SYSTEM + place as i32));
        window.global::<Settings>().set_theme(self.shown.get());
        settings::show_values(window, controller.settings.preferences());
    }

    fn chosen_id(&self, window: &AppWindow, controller: &Controller) -> String {
        let (chosen, names) = (&controller.settings.choices().theme, self.names(window));
        if !names.contains(&chosen.0) {
            // It may have just been installed.
            self.find_folders(window);
        }
        let has_edition = names.iter().any(|name| name == EDITION);
        if has_edition && *chosen == ThemeName::default() { EDITION.into() } else { chosen.0.clone() }
    }

    fn last_shown(&self, window: &AppWindow) -> Look {
        let (in_markup, in_folders) = (window.get_themes(), window.global::<ThemeFolders>().get_all());
        let place = self.shown.get().max(0) as usize;
        in_markup.iter().chain(in_folders.iter()).nth(place).unwrap_or_default()
    }

    fn watch(&self, folder: Option<&Path>, controller: &Controller) {
        let (was_saved, wake) = (self.was_saved.clone(), controller.workers.waker());
        let on_save = move || {
            was_saved.store(true, Ordering::SeqCst);
            wake();
        };
        let complain = |error: &_| {
            complain(format_args!(
                "flipmine: saves of the theme will not show: {}",
                printable(format!("{error}"))
            ))
        };
        let watcher = folder.and_then(|folder| {
            watch(&root_of(folder), RecursiveMode::NonRecursive, on_save).inspect_err(complain).ok()
        });
        self.watcher.replace(watcher);
    }
}

fn is_markup_edited() -> bool {
    #[cfg(feature = "live")]
    return crate::window::live::is_editing();
    #[cfg(not(feature = "live"))]
    false
}
