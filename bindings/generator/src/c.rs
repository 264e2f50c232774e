//! C: the labels. The rest of its header comes from safer-ffi and cbindgen.

use crate::{api::Api, layout::each};

pub fn labels(api: &Api) -> String {
    let labels = each(&api.labels, |label| {
        format!(
            "/** {} */\n#define ALAMAT_LABEL_{} \"{}\"\n",
            label.docs,
            label.value.to_uppercase(),
            label.value
        )
    });
    format!("#ifndef ALAMAT_LABELS_H\n#define ALAMAT_LABELS_H\n\n{labels}\n#endif")
}
