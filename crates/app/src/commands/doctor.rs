//! `doctor`: the compilers and the protections that this machine has.

use fewest_run::{Language, Languages, Runner};
use fewest_sandbox::{Layer, Layers, Refusal};
use fewest_task::Escape;
use serde::Serialize;

use crate::app::App;
use crate::error::AppError;
use crate::options::RunOptions;
use crate::text::{escaped_path, path_text};

/// A protection that a machine may refuse.
struct OptionalLayer {
    layer: Layer,
    /// What it does.
    effect: &'static str,
    /// What a machine needs to allow it.
    remedy: &'static str,
}

const OPTIONAL_LAYERS: [OptionalLayer; 4] = [
    OptionalLayer {
        layer: Layer::User,
        effect: "programs run as a user of their own",
        remedy: "root needs the capabilities to change user",
    },
    OptionalLayer {
        layer: Layer::Landlock,
        effect: "programs read and write only what they need",
        remedy: "it needs Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list",
    },
    OptionalLayer {
        layer: Layer::Seccomp,
        effect: "only listed system calls work; no network",
        remedy: "it needs Linux on x86-64 or AArch64",
    },
    OptionalLayer {
        layer: Layer::Namespaces,
        effect: "programs see no other files, processes or network",
        remedy: "they need Linux 5.12 or later. Docker refuses them by default; on Ubuntu 24.04 \
                 and later, run as root or set the sysctl \
                 kernel.apparmor_restrict_unprivileged_userns to 0",
    },
];

/// The protection that every machine has.
const LIMITS: LayerStatus = LayerStatus {
    name: "limits",
    effect: "time, memory, output and processes; a private directory",
    state: LayerState::InForce,
};

/// What [`doctor`] is to try. The default is every protection.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DoctorRequest {
    /// How programs would be run.
    pub running: RunOptions,
}

/// What this machine can do.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DoctorReport {
    /// Every known language.
    pub languages: Vec<LanguageStatus>,
    /// The names of the protections in force.
    pub protection: Vec<&'static str>,
    /// Whether those keep programs from the user's files, processes and network.
    pub contained: bool,
    /// How to get what is missing.
    pub advice: Vec<String>,
    /// The cache's folder.
    pub cache: String,
    /// Where the user's settings are read from.
    pub settings: String,
    /// Every protection, in force or not.
    #[serde(skip)]
    pub layers: Vec<LayerStatus>,
}

/// Whether a language can be used.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LanguageStatus {
    /// What requests call it.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// Whether its compiler or interpreter was found.
    pub found: bool,
    /// Where that is.
    pub path: Option<String>,
    /// Its version.
    pub version: Option<String>,
    /// How to get it, if it was not found.
    pub advice: Option<String>,
}

/// Whether a protection is in force.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LayerStatus {
    /// Its name, such as `seccomp`.
    pub name: &'static str,
    /// What it does when it is in force.
    pub effect: &'static str,
    /// Whether it is, and if not, why.
    pub state: LayerState,
}

/// Why a protection is or is not in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerState {
    /// It protects programs.
    InForce,
    /// It takes away root's powers, and the judge is not root.
    OnlyForRoot,
    /// The request left it out.
    SwitchedOff,
    /// The machine does not allow it.
    Refused,
}

impl Escape for DoctorReport {
    fn escaped(&self) -> Self {
        Self {
            languages: self.languages.escaped(),
            advice: self.advice.escaped(),
            cache: escaped_path(&self.cache),
            settings: escaped_path(&self.settings),
            ..self.clone()
        }
    }
}

impl Escape for LanguageStatus {
    fn escaped(&self) -> Self {
        Self {
            id: self.id.escaped(),
            name: self.name.escaped(),
            found: self.found,
            path: self.path.as_deref().map(escaped_path),
            version: self.version.escaped(),
            advice: self.advice.escaped(),
        }
    }
}

/// Looks for every language's tools, and opens a sandbox to see which protections hold.
pub fn doctor(app: &App, request: DoctorRequest) -> Result<DoctorReport, AppError> {
    let runner = app.runner(&request.running)?;
    let mut advice = Vec::new();
    let mut languages = Vec::new();
    for language in runner.languages().all() {
        app.check_cancel()?;
        let status = language_status(&runner, language);
        if let Some(how_to_install) = &status.advice
            && needs_own_advice(runner.languages(), language)
        {
            advice.push(how_to_install.clone());
        }
        languages.push(status);
    }

    let (in_force, refusals) = runner.probe()?;
    let mut layers = vec![LIMITS];
    for OptionalLayer { layer, effect, remedy } in OPTIONAL_LAYERS {
        let refusal = refusals.iter().find(|refusal| refusal.layer == layer);
        let state = layer_state(layer, request.running.layers, in_force, refusal);
        if let (LayerState::Refused, Some(refusal)) = (state, refusal) {
            advice.push(format!("{refusal}; {remedy}"));
        }
        layers.push(LayerStatus { name: layer.name(), effect, state });
    }

    Ok(DoctorReport {
        languages,
        protection: in_force.names(),
        contained: in_force.contains_programs(),
        advice,
        cache: path_text(app.cache().root()),
        settings: path_text(app.settings_file()),
        layers,
    })
}

fn language_status(runner: &Runner, language: &Language) -> LanguageStatus {
    let search = runner.toolchain(language);
    let toolchain = search.as_ref().ok();
    LanguageStatus {
        id: language.id.clone(),
        name: language.name.clone(),
        found: toolchain.is_some(),
        path: toolchain.map(|toolchain| path_text(&toolchain.tool)),
        version: toolchain.map(|toolchain| toolchain.version.clone()),
        advice: search.as_ref().err().map(ToString::to_string),
    }
}

/// Whether a missing language deserves its own advice. A variant such as C++11 is installed with
/// its base language, and would only repeat that one's.
fn needs_own_advice(languages: &Languages, language: &Language) -> bool {
    if !language.extensions.is_empty() {
        return true;
    }
    let base = language.like.as_ref().and_then(|id| languages.find(id).ok());
    base.is_some_and(|base| base.install != language.install)
}

fn layer_state(
    layer: Layer,
    wanted: Layers,
    in_force: Layers,
    refusal: Option<&Refusal>,
) -> LayerState {
    if in_force.has(layer) {
        LayerState::InForce
    } else if refusal.is_some() {
        LayerState::Refused
    } else if layer == Layer::User && wanted.other_user {
        LayerState::OnlyForRoot
    } else {
        LayerState::SwitchedOff
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Fixture;

    #[test]
    fn a_variant_has_its_own_advice_only_if_it_is_installed_apart() {
        let languages = Languages::load(Fixture::new().app.settings_file()).unwrap();
        let needs_advice = |id| needs_own_advice(&languages, languages.find(id).unwrap());
        assert!(needs_advice("cpp"));
        assert!(!needs_advice("cpp11"));
        assert!(needs_advice("pypy"));
    }

    #[test]
    fn a_layer_that_was_not_refused_is_needless_or_switched_off() {
        let in_force = Layers { other_user: false, seccomp: false, ..Layers::ALL };
        let wanted = Layers { seccomp: false, ..Layers::ALL };
        let state = |layer, wanted| layer_state(layer, wanted, in_force, None);
        assert_eq!(state(Layer::Landlock, wanted), LayerState::InForce);
        assert_eq!(state(Layer::Seccomp, wanted), LayerState::SwitchedOff);
        assert_eq!(state(Layer::User, wanted), LayerState::OnlyForRoot);
        assert_eq!(state(Layer::User, in_force), LayerState::SwitchedOff);
    }
}
