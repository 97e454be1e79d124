//! Boards and replays into and out of the window, as files and as codes.

use std::path::{Path, PathBuf};

use i_slint_core::platform::Clipboard;
use i_slint_core::window::WindowInner;
use slint::ComponentHandle;

use super::App;
use super::markup::{GameKind, Notice, NoticeKind, Sharing};
use super::notices::name_of;
use super::worker::Work;
use crate::formats::{Cause, Document, FormatError, share_code};
use crate::replay::Replay;
use crate::{OperateConnector, Status};

impl App {
    pub(super) fn sharing(&self) -> Sharing<'_> {
        self.window.global()
    }

    pub(super) fn bind_sharing(&self) {
        let sharing = self.sharing();
        sharing.on_copy_code(self.action(Self::copy_code));
        sharing.on_paste_code(self.action(Self::paste_code));
        #[cfg(feature = "desktop")]
        self.bind_file_dialogs(&sharing);
    }

    /// A bad file leaves the game as it is.
    pub fn open_file(&self, path: PathBuf) {
        self.start_work(
            Work::Open,
            move || (Document::open(&path), path),
            |app, (read, path)| app.show_document(read, &path),
        );
    }

    pub(super) fn show_document(&self, read: Result<Document, FormatError>, path: &Path) {
        self.withdraw_answers();
        self.screen().set_game(GameKind::Mines);
        match read {
            Ok(Document::Board(layout, first)) => {
                self.replace_game(|connector| connector.load_shared(layout, first))
            }
            Ok(Document::Replay(replay)) => self.watch(replay),
            Ok(Document::Position(_)) => self.show_document(Err(Cause::OnlyAPosition.into()), path),
            Err(error) => self.tell_first(Notice {
                kind: NoticeKind::CannotOpen,
                name: name_of(path),
                fault: error.into(),
                ..Notice::default()
            }),
        }
    }

    /// These ways into another game come unlooked for, so even a short game gets the notice that it is kept.
    pub(super) fn replace_game(&self, replace: impl FnOnce(&mut OperateConnector)) {
        let was_in_progress = self.connector.borrow().game().in_progress();
        self.with_connector(replace);
        if was_in_progress {
            self.tell_of_set_aside();
        }
    }

    /// Whoever has the bombs of a game that goes on is assisted in it.
    fn gave_out_the_bombs(&self) {
        if !self.is_watching() && self.connector.borrow().status() == Status::Playing {
            self.with_connector(OperateConnector::mark_assisted);
            self.game_changed();
        }
    }

    /// The name's extension decides between the board and the game.
    pub fn save_file(&self, path: PathBuf) {
        let Some(replay) = self.watched_replay().or_else(|| Replay::of(&self.connector.borrow())) else {
            return;
        };
        self.start_work(
            Work::Export,
            move || (Document::Replay(replay).save(&path), path),
            |app, (saved, path)| {
                let notice = Notice { name: name_of(&path), ..Notice::default() };
                app.tell_first(match saved.map(|()| app.gave_out_the_bombs()) {
                    Ok(()) => Notice { kind: NoticeKind::Saved, ..notice },
                    Err(error) => Notice { kind: NoticeKind::CannotWrite, fault: error.into(), ..notice },
                });
            },
        );
    }

    fn copy_code(&self) {
        let Some((layout, first)) = self.shown_board() else { return };
        let context = WindowInner::from_pub(self.window.window()).context();
        context
            .platform()
            .set_clipboard_text(&share_code::write(&layout, first), Clipboard::DefaultClipboard);
        self.gave_out_the_bombs();
        self.tell_first(Notice { kind: NoticeKind::Copied, ..Notice::default() });
    }

    fn paste_code(&self) {
        let context = WindowInner::from_pub(self.window.window()).context();
        let text = context.platform().clipboard_text(Clipboard::DefaultClipboard).unwrap_or_default();
        let read = share_code::read(&text).map(|(layout, first)| Document::Board(layout, first));
        self.show_document(read, Path::new(""));
    }
}
