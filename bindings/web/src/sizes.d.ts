/** The bytes of the package's packs, which a server that compresses does not tell. `compile.sh` writes them. */
export const sizes: { id: number; world: number };
