//! Gives the shared library its name and its link options.

use std::{env, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Cargo hands these options to every cdylib that depends on this crate (rust-lang/cargo#9562), and
    // would turn an app's `libshop.so` into `libalamat.so.1`. So a dependency gives none.
    if option_env!("CARGO_PRIMARY_PACKAGE").is_none() {
        return;
    }
    // `nodelete`: ONNX Runtime can be set up once in a process, so our handle to it must outlive a `dlclose`.
    let options: &[&str] = match (target("OS").as_str(), target("VENDOR").as_str()) {
        ("linux", _) => &["-soname,libalamat.so.1", "-z,nodelete"],
        // Android loads no versioned names, and its newer devices have 16 KB pages.
        ("android", _) => &["-soname,libalamat.so", "-z,nodelete", "-z,max-page-size=16384"],
        (_, "apple") => &["-install_name,@rpath/libalamat.1.dylib"],
        _ => &[],
    };
    for option in options {
        println!("cargo::rustc-link-arg-cdylib=-Wl,{option}");
    }
    // The program and the library would both write `alamat.pdb`.
    if target("ENV") == "msvc" {
        let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
        let profile = out.ancestors().nth(3).expect("it is PROFILE/build/PACKAGE/out");
        println!("cargo::rustc-link-arg-bins=/PDB:{}", profile.join("alamat-command.pdb").display());
    }
}

fn target(key: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default()
}
