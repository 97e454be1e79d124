//! The system's dialogs for choosing a file.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use rfd::FileDialog;

use super::App;
use super::markup::{Notice, NoticeKind, Sharing};
use super::worker::Work;
use crate::formats::{NOT_READ_YET, PLAYED};

/// A system with no dialog answers as if one had been cancelled, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

fn dialog() -> FileDialog {
    FileDialog::new().set_title("Flipmine")
}

impl App {
    pub(super) fn bind_file_dialogs(&self, sharing: &Sharing) {
        sharing.on_open(self.handler(|app, filter: slint::SharedString| {
            // The formats that are not read yet are listed too, so that they get their message.
            let extensions: Vec<String> = PLAYED
                .iter()
                .chain(&NOT_READ_YET)
                .flat_map(|known| [known.to_string(), known.to_uppercase()])
                .collect();
            app.choose_file(
                move || dialog().add_filter(filter.as_str(), &extensions).pick_file(),
                Self::open_file,
            );
        }));
        sharing.on_stop_choosing(self.action(|app| app.abandon_work(Work::Dialog)));
        sharing.on_save(self.handler(|app, extension: slint::SharedString| {
            let choose = move || {
                let chosen = dialog().set_file_name(format!("flipmine.{extension}")).save_file()?;
                // The dialog has asked about replacing only the name that was typed.
                let completed = chosen.with_extension(extension.as_str());
                Some(if chosen.extension().is_none() && !completed.exists() { completed } else { chosen })
            };
            app.choose_file(choose, Self::save_file);
        }));
    }

    fn choose_file(
        &self,
        choose: impl FnOnce() -> Option<PathBuf> + Send + 'static,
        then: fn(&Self, PathBuf),
    ) {
        if self.is_doing(Work::Dialog) {
            return;
        }
        self.global().invoke_set_paused(true);
        let opened = Instant::now();
        self.start_work(
            Work::Dialog,
            move || (choose(), opened.elapsed(), then),
            |app, (chosen, took, then)| match chosen {
                Some(path) => then(app, path),
                None if took < QUICKEST_CANCEL => {
                    app.tell_first(Notice { kind: NoticeKind::NoDialog, ..Notice::default() })
                }
                None => {}
            },
        );
    }
}
