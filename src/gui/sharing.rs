//! Boards and replays into and out of the window, as files and as codes.

use std::path::{Path, PathBuf};

use i_slint_core::platform::Clipboard;
use i_slint_core::window::WindowInner;
use slint::ComponentHandle;

use super::App;
use super::markup::{Notice, NoticeKind, Sharing};
use super::worker::Work;
use crate::Status;
use crate::formats::{Cause, Document, FormatError, share_code};
use crate::replay::Replay;

fn name_of(path: &Path) -> slint::SharedString {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().as_ref().into()
}

impl App {
    pub(super) fn bind_sharing(&self) {
        let sharing = self.window.global::<Sharing>();
        sharing.on_copy_code(self.action(Self::copy_code));
        sharing.on_paste_code(self.action(Self::paste_code));
        #[cfg(feature = "desktop")]
        self.bind_file_dialogs(&sharing);
    }

    /// A bad file leaves the game as it is.
    pub fn open_file(&self, path: PathBuf) {
        self.start_work(
            Work::File,
            move || (Document::open(&path), path),
            |app, (read, path)| app.show_document(read, &path),
        );
    }

    pub(super) fn show_document(&self, read: Result<Document, FormatError>, path: &Path) {
        self.withdraw_file_notices();
        match read {
            Ok(Document::Board(layout, first)) => {
                self.with_connector(|connector| connector.load_shared(layout, first))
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

    /// The board and the game on the table. Letting the bombs out of a game that goes on makes it assisted.
    fn give_out(&self) -> Option<(Document, Document)> {
        self.watched().or_else(|| {
            let given = self.with_connector(|connector| {
                let replay = Replay::of(connector)?;
                if connector.status() == Status::Playing {
                    connector.mark_assisted();
                }
                Some((
                    Document::Board(replay.layout.clone(), connector.game().dealt_around()),
                    Document::Replay(replay),
                ))
            });
            self.game_changed();
            given
        })
    }

    /// The name's extension decides between the board and the game.
    pub fn save_file(&self, path: PathBuf) {
        let Some((_, game)) = self.give_out() else { return };
        self.start_work(
            Work::File,
            move || (game.save(&path), path),
            |app, (saved, path)| {
                let kind = if saved.is_ok() { NoticeKind::Saved } else { NoticeKind::CannotWrite };
                let fault = saved.err().map(Into::into).unwrap_or_default();
                app.tell_first(Notice { kind, name: name_of(&path), fault, ..Notice::default() });
            },
        );
    }

    fn copy_code(&self) {
        if let Some((Document::Board(layout, first), _)) = self.give_out() {
            let context = WindowInner::from_pub(self.window.window()).context();
            context
                .platform()
                .set_clipboard_text(&share_code::write(&layout, first), Clipboard::DefaultClipboard);
            self.tell_first(Notice { kind: NoticeKind::Copied, ..Notice::default() });
        }
    }

    fn paste_code(&self) {
        let context = WindowInner::from_pub(self.window.window()).context();
        let text = context.platform().clipboard_text(Clipboard::DefaultClipboard).unwrap_or_default();
        // Any other text is more likely a code that was cut short than a board with a wrong card.
        let read = Document::from_text(&text).map_err(|_| Cause::BadCode.into());
        self.show_document(read, Path::new(""));
    }
}
