//! The memory behind a result: one block that holds all its structs, arrays and strings.

use std::ptr::null;

use bumpalo::Bump;

use super::views::Str;

pub struct Arena(Bump);

impl Arena {
    pub fn string(&self, text: &str) -> Str {
        let mut bytes = bumpalo::collections::Vec::with_capacity_in(text.len() + 1, &self.0);
        bytes.extend_from_slice_copy(text.as_bytes());
        bytes.push(0);
        Str { data: bytes.into_bump_slice().as_ptr().cast(), length: text.len() }
    }

    pub fn optional_string(&self, text: Option<&str>) -> Str {
        text.map_or(Str::ABSENT, |text| self.string(text))
    }

    pub fn optional<Value, View>(
        &self,
        value: &Option<Value>,
        view: fn(&Value, &Self) -> View,
    ) -> *const View {
        value.as_ref().map_or(null(), |value| self.pointer(view(value, self)))
    }

    pub fn strings(&self, texts: &[String]) -> *const Str {
        self.0.alloc_slice_fill_iter(texts.iter().map(|text| self.string(text))).as_ptr()
    }

    pub fn pointer<View>(&self, view: View) -> *const View {
        self.0.alloc(view)
    }

    /// An array of pointers, so that its structs can grow without moving one another.
    pub fn list<Value, View>(&self, values: &[Value], view: fn(&Value, &Self) -> View) -> *const *const View {
        self.0.alloc_slice_fill_iter(values.iter().map(|value| self.pointer(view(value, self)))).as_ptr()
    }
}

/// A view with the memory that it points into. C sees only the view, which comes first.
#[repr(C)]
pub struct Owned<View> {
    pub view: View,
    arena: Arena,
}

impl<View> Owned<View> {
    /// Enough for a usual address, and small enough for the allocator's fast path.
    const FIRST_BLOCK: usize = 4000;

    pub fn new(view: impl FnOnce(&Arena) -> View) -> Self {
        let arena = Arena(Bump::with_capacity(Self::FIRST_BLOCK));
        Self { view: view(&arena), arena }
    }

    pub fn into_raw(self) -> *mut View {
        Box::into_raw(Box::new(self)).cast()
    }

    /// Safety: `view` is null, or came from `into_raw` and was not freed yet.
    pub unsafe fn free(view: *mut View) {
        if !view.is_null() {
            drop(unsafe { Box::from_raw(view.cast::<Self>()) });
        }
    }
}
