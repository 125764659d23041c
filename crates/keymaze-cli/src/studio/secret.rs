//! The secret without which the server answers no request, and the private files that hold it.
//!
//! Each served folder has its own, which is kept. So a page outlives a restart on its folder, and is refused by
//! a studio that has since been started on another.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

use subtle::ConstantTimeEq;
use uuid::Uuid;

use crate::output::{self, Mode};

#[derive(Clone)]
pub struct Secret {
    token: String,
    /// Where its key is kept, if it has one.
    file: Option<PathBuf>,
}

impl Secret {
    /// One that lasts only as long as the process.
    pub fn random() -> Secret {
        Secret { token: Uuid::new_v4().simple().to_string(), file: None }
    }

    /// The secret of a folder at a port. It holds at no other, since a tab that is left open shows it to whatever
    /// listens at its port next.
    pub fn of_folder(folder: &Path, port: u16) -> io::Result<Secret> {
        let name = Uuid::new_v5(&Uuid::NAMESPACE_URL, folder.as_os_str().as_encoded_bytes());
        let file = private_folder()?.join(name.to_string());
        let token = Uuid::new_v5(&key_in(&file)?, &port.to_be_bytes());
        Ok(Secret { token: token.simple().to_string(), file: Some(file) })
    }

    /// Takes as long wherever the first difference lies.
    pub(super) fn is(&self, guess: &[u8]) -> bool {
        self.token.as_bytes().ct_eq(guess).into()
    }

    /// The address at which the page is given the secret.
    pub fn address(&self, server: std::net::SocketAddr) -> String {
        format!("http://{server}/?token={}", self.token)
    }

    /// Writes a private page that leads on to `address`. A browser is started on that, since every user of the
    /// machine can read a command line.
    pub fn page_leading_to(&self, address: &str) -> io::Result<PathBuf> {
        let page = self.file.as_ref().ok_or(ErrorKind::NotFound)?.with_extension("html");
        let html = format!(
            "<!doctype html>\n<meta http-equiv=\"refresh\" content=\"0; url={address}\">\n\
             <title>keymaze studio</title>\n<a href=\"{address}\">Open the studio</a>\n"
        );
        write_private(&page, &html)?;
        Ok(page)
    }
}

/// The random key that a file holds, which is made when it is first asked for.
fn key_in(file: &Path) -> io::Result<Uuid> {
    let read = || Uuid::try_parse(&fs::read_to_string(file).ok()?).ok();
    if let Some(key) = read() {
        return Ok(key);
    }
    let key = Uuid::new_v4();
    // A studio that starts at the same moment may have written its own first.
    write_private(file, &key.to_string()).map(|()| key).or_else(|error| read().ok_or(error))
}

/// A folder that no other user can enter.
fn private_folder() -> io::Result<PathBuf> {
    let chosen = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let state = chosen.or_else(|| Some(env::home_dir()?.join(".local/state")));
    let folder = state.ok_or_else(|| io::Error::other("there is no home folder"))?.join("keymaze/studio");
    fs::create_dir_all(&folder)?;
    restrict(&folder, 0o700)?;
    Ok(folder)
}

fn write_private(file: &Path, text: &str) -> io::Result<()> {
    output::replace(file, text.as_bytes(), Mode { may_replace: file.exists(), is_script: false })?;
    restrict(file, 0o600)
}

#[cfg(unix)]
fn restrict(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

/// On Windows, what lies in a user's home folder is private already.
#[cfg(not(unix))]
fn restrict(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}
