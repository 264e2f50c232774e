//! The entry points of Kotlin and Java, from which `Native.kt` is generated.
//!
//! A call crosses JNI once: its arguments and its reply are flat arrays (see `wire`), because a
//! JNI call for each field would cost more than the parse.

// An export needs `no_mangle`.
#![allow(unsafe_code)]

#[rustfmt::skip]
mod codecs;
mod parsers;
mod wire;

use std::path::PathBuf;

use jni::{
    JNIEnv,
    objects::{JByteArray, JCharArray, JClass},
    sys::{jint, jlong},
};
use wire::{Decode, Encode, Reader, WithText, Writer};

use crate::{
    Options, Pack, Parser,
    ffi::{
        parser::map_descriptor,
        status::{Failure, Outcome, catch},
    },
};

/// Identifies the shapes of all that crosses, which both sides must agree on.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_fingerprint(_: JNIEnv, _: JClass) -> jint {
    codecs::FINGERPRINT
}

/// Opens a parser on a pack file, and replies with its handle.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_open<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    path: JCharArray,
    options: JCharArray,
) -> JCharArray<'a> {
    open(&env, &options, || Ok(Pack::open(read::<PathBuf>(&env, &path)?)?))
}

/// Opens a parser on a copy of these bytes, and replies with its handle.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_openBytes<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    bytes: JByteArray,
    options: JCharArray,
) -> JCharArray<'a> {
    open(&env, &options, || Ok(Pack::from_bytes(env.convert_byte_array(&bytes).map_err(unreadable)?)?))
}

/// Opens a parser on a part of an open file, and replies with its handle.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_openDescriptor<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    descriptor: jint,
    offset: jlong,
    length: jlong,
    options: JCharArray,
) -> JCharArray<'a> {
    open(&env, &options, || {
        let (Ok(offset), Ok(length)) = (offset.try_into(), length.try_into()) else {
            return Err(Failure::invalid(format!("the offset {offset} or the length {length} is negative")));
        };
        Ok(map_descriptor(descriptor, offset, length)?)
    })
}

/// Frees a parser, once the calls that are using it have returned.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_close(_: JNIEnv, _: JClass, parser: jlong) {
    parsers::remove(parser);
}

/// Replies with the parser's `Info`.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_info<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    parser: jlong,
) -> JCharArray<'a> {
    reply(&env, || Ok(parsers::get(parser)?.info().clone()))
}

/// Replies with an `Address`.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_parse<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    parser: jlong,
    text: JCharArray,
    hints: JCharArray,
) -> JCharArray<'a> {
    reply(&env, || Ok(parsers::get(parser)?.parse_with(&read::<String>(&env, &text)?, &read(&env, &hints)?)?))
}

/// Replies with a list that has the text and the `Address` of each order.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_parseAll<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    parser: jlong,
    text: JCharArray,
    hints: JCharArray,
) -> JCharArray<'a> {
    reply(&env, || {
        let orders =
            parsers::get(parser)?.parse_all_with(&read::<String>(&env, &text)?, &read(&env, &hints)?)?;
        Ok(orders.into_iter().map(WithText).collect::<Vec<_>>())
    })
}

/// Replies with a text and its `Address`.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_parseFields<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    parser: jlong,
    fields: JCharArray,
    hints: JCharArray,
) -> JCharArray<'a> {
    reply(&env, || {
        Ok(WithText(parsers::get(parser)?.parse_fields_with(&read(&env, &fields)?, &read(&env, &hints)?)?))
    })
}

/// Replies with a list of lines.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_label<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    parser: jlong,
    address: JCharArray,
    width: JCharArray,
) -> JCharArray<'a> {
    reply(&env, || Ok(parsers::get(parser)?.label(&read(&env, &address)?, read(&env, &width)?)?))
}

/// Replies with a list that has an `Address` or a failure for each text.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_parseBatch<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    parser: jlong,
    texts: JCharArray,
    hints: JCharArray,
) -> JCharArray<'a> {
    reply(&env, || {
        let texts: Vec<String> = read(&env, &texts)?;
        let rows = parsers::get(parser)?.parse_batch_with(&texts, &read(&env, &hints)?);
        Ok(rows.into_iter().map(|row| row.map_err(Failure::from)).collect::<Vec<_>>())
    })
}

/// Replies with a list of `Region`s.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_searchRegions<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    parser: jlong,
    query: JCharArray,
    parent: JCharArray,
    limit: JCharArray,
) -> JCharArray<'a> {
    reply(&env, || {
        let (query, parent): (String, Option<String>) = (read(&env, &query)?, read(&env, &parent)?);
        Ok(parsers::get(parser)?.search_regions(&query, parent.as_deref(), read(&env, &limit)?)?)
    })
}

/// Replies with a list of `Region`s.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_regionChildren<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    parser: jlong,
    parent: JCharArray,
) -> JCharArray<'a> {
    reply(&env, || {
        Ok(parsers::get(parser)?.region_children(read::<Option<String>>(&env, &parent)?.as_deref())?)
    })
}

/// Replies with an optional `Region`.
#[unsafe(no_mangle)]
extern "system" fn Java_id_alamat_Native_region<'a>(
    env: JNIEnv<'a>,
    _: JClass,
    parser: jlong,
    system: JCharArray,
    code: JCharArray,
) -> JCharArray<'a> {
    reply(&env, || {
        Ok(parsers::get(parser)?.region_by_code(read(&env, &system)?, &read::<String>(&env, &code)?)?)
    })
}

fn open<'a>(env: &JNIEnv<'a>, options: &JCharArray, pack: impl FnOnce() -> Outcome<Pack>) -> JCharArray<'a> {
    reply(env, || {
        let options: Options = read(env, options)?;
        Ok(parsers::add(Parser::new(&pack()?, &options)?))
    })
}

fn read<T: Decode>(env: &JNIEnv, array: &JCharArray) -> Outcome<T> {
    let mut units = vec![0; env.get_array_length(array).map_err(unreadable)? as usize];
    env.get_char_array_region(array, 0, &mut units).map_err(unreadable)?;
    Ok(T::decode(&mut Reader::new(&units))?)
}

fn unreadable(cause: jni::errors::Error) -> Failure {
    Failure::invalid(format!("an argument cannot be read: {cause}"))
}

fn reply<'a, T: Encode>(env: &JNIEnv<'a>, call: impl FnOnce() -> Outcome<T>) -> JCharArray<'a> {
    let units = catch(|| {
        let units = Writer::write(&call());
        let fits = jint::try_from(units.len()).is_ok();
        fits.then_some(units).ok_or_else(|| Failure::invalid("the results do not fit in one array".into()))
    });
    let units = units.unwrap_or_else(|failure| Writer::write(&Outcome::<T>::Err(failure)));
    // If this fails, the JVM throws its `OutOfMemoryError` as the call returns.
    let array = env.new_char_array(units.len() as jint);
    array.and_then(|array| env.set_char_array_region(&array, 0, &units).map(|()| array)).unwrap_or_default()
}
