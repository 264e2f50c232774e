# The library finds its entry points by these names. Results cross as flat arrays, so R8 may rename the rest.
-keep class id.alamat.Native {
    native <methods>;
}
