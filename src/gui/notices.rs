//! What the player is told about files, as data for the markup to word.

use std::io::ErrorKind;
use std::path::Path;

use slint::{Model, ModelRc, VecModel};

use super::App;
use super::markup::{Fault, FaultCause, Notice, NoticeKind};
use crate::SetupError;
use crate::formats::{At, Cause, FormatError, MAX_FILE_BYTES};
use crate::mines::MAX_SIDE;
use crate::store::Problem;

pub fn name_of(path: &Path) -> slint::SharedString {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().as_ref().into()
}

impl App {
    fn change_notices(&self, change: impl FnOnce(&mut Vec<Notice>)) {
        let mut notices: Vec<Notice> = self.storage().get_notices().iter().collect();
        change(&mut notices);
        self.storage().set_notices(ModelRc::new(VecModel::from(notices)));
    }

    pub(super) fn dismiss_notice(&self) {
        self.change_notices(|notices| _ = notices.drain(..notices.len().min(1)));
    }

    pub(super) fn tell(&self, notice: Notice) {
        self.change_notices(|notices| notices.extend((!notices.contains(&notice)).then_some(notice)));
    }

    /// The answer to what the player has just done, which takes the place of the answer before.
    pub(super) fn tell_first(&self, notice: Notice) {
        self.withdraw_answers();
        self.change_notices(|notices| notices.insert(0, notice));
    }

    /// Notices of trouble with the saved files stay.
    pub(super) fn withdraw_answers(&self) {
        use NoticeKind::{CannotOpen, CannotWrite, Copied, NoDialog, Saved, SetAside};
        self.change_notices(|notices| {
            notices.retain(|notice| {
                ![CannotOpen, CannotWrite, Copied, NoDialog, Saved, SetAside].contains(&notice.kind)
            })
        });
    }
}

impl From<FormatError> for Fault {
    fn from(FormatError { at, cause }: FormatError) -> Self {
        let plain = |cause| Self { cause, ..Self::default() };
        let counted = |cause, found: usize, expected: usize| Self {
            found: found as i32,
            expected: expected as i32,
            ..plain(cause)
        };
        let naming = |cause, text: &str| Self { text: text.into(), ..plain(cause) };
        let fault = match cause {
            Cause::System(ErrorKind::NotFound, _) => plain(FaultCause::NotFound),
            Cause::System(ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem, _) => {
                plain(FaultCause::Forbidden)
            }
            Cause::System(_, text) => naming(FaultCause::System, &text),
            Cause::TooLarge => counted(FaultCause::TooLarge, 0, (MAX_FILE_BYTES >> 20) as usize),
            Cause::NotReadYet(format) => naming(FaultCause::NotReadYet, format),
            Cause::NoBoard => plain(FaultCause::NoBoard),
            Cause::NotACard { symbol, .. } => {
                naming(FaultCause::NotACard, &symbol.escape_default().to_string())
            }
            Cause::RowLength { found, expected } => counted(FaultCause::RowLength, found, expected),
            Cause::RowCount { found, expected } => counted(FaultCause::RowCount, found, expected),
            Cause::BombCount { found, expected } => counted(FaultCause::BombCount, found, expected),
            Cause::SecondBoard => plain(FaultCause::SecondBoard),
            Cause::Setup(SetupError::Rows | SetupError::Cols) => counted(FaultCause::Size, 0, MAX_SIDE),
            Cause::Setup(SetupError::Bombs { .. }) => plain(FaultCause::NoSafeCard),
            Cause::Setup(SetupError::BombOffBoard(_)) | Cause::BombOffBoard => {
                plain(FaultCause::BombOffBoard)
            }
            Cause::Length { found, expected } => counted(FaultCause::Length, found, expected),
            Cause::BombTwice => plain(FaultCause::BombTwice),
            Cause::Missing(key) => naming(FaultCause::Missing, key),
            Cause::NotANumber(key) => naming(FaultCause::NotANumber, key),
            Cause::BadEvent => plain(FaultCause::BadEvent),
            Cause::OutOfOrder => plain(FaultCause::OutOfOrder),
            Cause::BadCode => plain(FaultCause::BadCode),
            Cause::BadPositionHeader | Cause::OnlyAPosition => plain(FaultCause::Position),
            Cause::OnlyABoard | Cause::UnknownExtension => plain(FaultCause::Extension),
        };
        match at {
            At::Whole => Self { offset: -1, ..fault },
            At::Line(line) => Self { line: line as i32, offset: -1, ..fault },
            At::Offset(offset) => Self { offset: offset as i32, ..fault },
        }
    }
}

impl From<Problem> for Notice {
    fn from(problem: Problem) -> Self {
        let about = |kind, file: &Path| Self { kind, name: name_of(file), ..Self::default() };
        match problem {
            Problem::Damaged { file, line, kept_as, expected } => Self {
                line: line as i32,
                kept_as: name_of(&kept_as),
                expected: expected.unwrap_or_default().into(),
                ..about(NoticeKind::Damaged, &file)
            },
            Problem::NotUnderstood { file, line, expected } => Self {
                line: line as i32,
                expected: expected.into(),
                ..about(NoticeKind::NotUnderstood, &file)
            },
            Problem::ReadOnly { file } => about(NoticeKind::ReadOnly, &file),
            Problem::Newer { file } => about(NoticeKind::Newer, &file),
            Problem::Unreadable { file } => about(NoticeKind::Unreadable, &file),
            Problem::CannotSave { folder, cause } => {
                let kind = match cause {
                    ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => NoticeKind::ReadOnly,
                    ErrorKind::StorageFull | ErrorKind::QuotaExceeded => NoticeKind::DiskFull,
                    _ => NoticeKind::CannotSave,
                };
                Self { kind, name: folder.to_string_lossy().as_ref().into(), ..Self::default() }
            }
        }
    }
}
