//! Writing a file so that readers see all of it or none.

use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes beside `path`, and renames once the content is on disk. On any error `path` is as it was.
pub(crate) fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    // As for any new file, the umask decides; temporary files are otherwise private.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let file = builder.prefix(".sunward-").tempfile_in(folder)?;
    let mut writer = BufWriter::new(file.as_file());
    content(&mut writer)?;
    writer.into_inner()?.sync_data()?;
    file.persist(path)?;
    Ok(())
}
