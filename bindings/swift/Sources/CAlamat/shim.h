#include <alamat.h>
