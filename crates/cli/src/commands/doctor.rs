//! `doctor`

use anyhow::Result;
use fewest_files::{cache_dir, printable_path};
use fewest_judge::settings_path;
use serde_json::json;

use crate::args::Running;
use crate::context::Context;
use crate::exit::Exit;
use crate::show::{indent, table, wrap};
use crate::terminal::{self, BAD, BOLD, DIM, GOOD, paint};

/// Each layer, what it does, and how to get it.
const LAYERS: [(&str, &str, &str); 5] = [
    ("limits", "time, memory, output and processes; a private directory", ""),
    ("user", "programs run as a user of their own", "root needs the capabilities to change user"),
    (
        "landlock",
        "programs read and write only what they need",
        "it needs Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list",
    ),
    ("seccomp", "only listed system calls work; no network", "it needs Linux on x86-64 or AArch64"),
    (
        "namespaces",
        "programs see no other files, processes or network",
        "they need Linux 5.12 or later. Docker refuses them by default; on Ubuntu 24.04 and later, \
         run as root or set the sysctl kernel.apparmor_restrict_unprivileged_userns to 0",
    ),
];

pub fn doctor(context: &Context, running: &Running) -> Result<Exit> {
    let judge = context.judge(running)?;
    let mark = |is_there: bool| if is_there { paint(GOOD, "✓") } else { paint(BAD, "✗") };
    let (mut rows, mut languages, mut advice) = (Vec::new(), Vec::new(), Vec::new());
    for language in judge.languages().all() {
        let found = judge.toolchain(language);
        let toolchain = found.as_ref().ok();
        languages.push(json!({
            "id": language.id,
            "name": language.name,
            "found": found.is_ok(),
            "path": toolchain.map(|it| printable_path(&it.tool)),
            "version": toolchain.map(|it| &it.version),
            "advice": found.as_ref().err().map(ToString::to_string),
        }));
        let version = toolchain.map_or("not found", |it| &it.version).to_owned();
        rows.push(vec![
            format!("{} {}", mark(found.is_ok()), language.id),
            language.name.clone(),
            version,
        ]);
        advice.extend(
            found
                .err()
                .filter(|_| {
                    !language.extensions.is_empty()
                        || language.like.as_ref().is_some_and(|it| {
                            judge
                                .languages()
                                .named(it)
                                .is_ok_and(|base| base.install != language.install)
                        })
                })
                .map(|it| it.to_string()),
        );
    }
    let (layers, notes) = judge.probe()?;
    let mut protections = Vec::new();
    for (name, effect, remedy) in LAYERS {
        let refusal = notes.iter().find(|note| note.starts_with(name));
        protections.push(match refusal {
            _ if layers.names().contains(&name) => {
                vec![format!("{} {name}", mark(true)), effect.to_owned()]
            }
            None if name == "user" && judge.settings().layers.other_user => {
                vec![format!("{} {name}", paint(DIM, "-")), "only needed as root".into()]
            }
            None => vec![format!("{} {name}", mark(false)), "switched off".into()],
            Some(note) => {
                advice.push(format!("{note}; {remedy}"));
                vec![format!("{} {name}", mark(false)), "refused".into()]
            }
        });
    }
    let (cache, settings) = (printable_path(&cache_dir()), printable_path(&settings_path()));
    if context.json {
        terminal::print_json(json!({
            "languages": languages,
            "protection": layers.names(),
            "contained": layers.contains_programs(),
            "advice": advice,
            "cache": cache,
            "settings": settings,
        }));
    } else {
        let verdict = match layers.contains_programs() {
            true => "Programs are kept from your files, your processes and the network.",
            false => "Programs are NOT contained: judge only code that you trust.",
        };
        let advice: String = advice.iter().map(|it| format!("\n{}", wrap(it, 0))).collect();
        terminal::print(&format!(
            "{}\n{}\n{}\n{}\n{verdict}\n{advice}\ncache:    {cache}\nsettings: {settings}\n",
            paint(BOLD, "Languages"),
            indent(&table(&rows, &[]), 2),
            paint(BOLD, "Protection"),
            indent(&table(&protections, &[]), 2),
        ));
    }
    Ok(Exit::unless(layers.contains_programs() || !running.require_sandbox))
}
