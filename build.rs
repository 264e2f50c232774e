//! Gives the shared library its name and its link options.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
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
}
