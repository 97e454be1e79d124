//! A DRM device.

use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use drm::control::{Device as _, ResourceHandle, property};

pub struct DrmDevice(File);

impl DrmDevice {
    pub fn open(path: &Path) -> Option<Self> {
        File::options().read(true).write(true).open(path).ok().map(Self)
    }

    /// The handle and the value of the property of that name.
    pub fn property(&self, of: impl ResourceHandle, name: &str) -> Option<(property::Handle, u64)> {
        let is_named =
            |handle| self.get_property(handle).is_ok_and(|info| info.name().to_bytes() == name.as_bytes());
        let properties = self.get_properties(of).ok()?;
        properties.iter().map(|(&handle, &value)| (handle, value)).find(|&(handle, _)| is_named(handle))
    }
}

impl AsFd for DrmDevice {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl drm::Device for DrmDevice {}
impl drm::control::Device for DrmDevice {}
