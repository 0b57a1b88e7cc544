//! Writing a file so that readers see all of it or none.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use crate::Error;

/// Writes a file so that it appears whole or not at all. On any error, what was at `path` is still there.
/// On Unix, a file that is replaced keeps its permissions.
///
/// # Errors
/// With the file's name and the cause.
pub fn save(
    path: impl AsRef<Path>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let path = path.as_ref();
    let written = match std::fs::canonicalize(path) {
        // Renaming would replace a device or a pipe, such as /dev/stdout, instead of writing to it.
        _ if path.metadata().is_ok_and(|metadata| !metadata.is_file()) => {
            std::fs::File::create(path).and_then(|mut file| content(&mut file))
        }
        Ok(linked) => write(&linked, content),
        Err(_) => write(path, content),
    };
    // The temporary file's name would only confuse.
    let cause = |error: io::Error| {
        if error.kind() == io::ErrorKind::Other { error.to_string() } else { error.kind().to_string() }
    };
    written.map_err(|error| {
        let cause = if error.kind() == io::ErrorKind::NotFound {
            "its folder does not exist".to_owned()
        } else {
            cause(error)
        };
        Error::new(&path.display().to_string(), None, format_args!("cannot write: {cause}"))
    })
}

/// Writes beside `path`, and renames once the content is on disk. On any error `path` is as it was.
pub(crate) fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = Builder::new();
    builder.prefix(".sunward-");
    let file = create(builder, folder, path)?;
    let mut writer = BufWriter::new(file.as_file());
    content(&mut writer)?;
    writer.into_inner()?.sync_data()?;
    file.persist(path)?;
    Ok(())
}

/// A temporary file with the owner and permissions of the one at `path`, or else of any new file.
#[cfg(unix)]
fn create(mut builder: Builder<'_, '_>, folder: &Path, path: &Path) -> io::Result<NamedTempFile> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let old = path.metadata().ok();
    let mode = old.as_ref().map_or(0o666, |old| old.mode() & 0o700);
    let file = builder.permissions(PermissionsExt::from_mode(mode)).tempfile_in(folder)?;
    if let Some(old) = old {
        // Only some users may give a file away, and some file systems have no permissions. It then stays private.
        _ = fchown(file.as_file(), None, Some(old.gid()));
        _ = file.as_file().set_permissions(old.permissions());
        _ = fchown(file.as_file(), Some(old.uid()), None);
    }
    Ok(file)
}

#[cfg(not(unix))]
fn create(builder: Builder<'_, '_>, folder: &Path, _: &Path) -> io::Result<NamedTempFile> {
    builder.tempfile_in(folder)
}
