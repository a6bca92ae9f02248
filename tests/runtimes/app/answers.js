// What every runtime is asked. It uses nothing but the library and the standard globals.
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
const seven = (length) => new Uint8Array(length).fill(7, length - 1);

function schemeAnswers(scheme, signOptions) {
  const [message, other] = ['m0', 'm1'].map((text) => new TextEncoder().encode(text));
  const secretKey = seven(scheme.lengths.secretKey);
  const publicKey = scheme.getPublicKey(secretKey);
  const signature = scheme.sign(message, secretKey, signOptions);
  const signer = scheme.createSigner(secretKey);
  const batch = signer.signBatch([message, other], signOptions);
  signer.dispose();
  const random = scheme.keygen();
  return {
    publicKey: hex(publicKey),
    signatures: [signature, ...batch].map(hex),
    verdicts: [
      scheme.verify(signature, message, publicKey),
      scheme.verify(signature, other, publicKey),
      scheme.verify(scheme.sign(message, random.secretKey), message, random.publicKey),
    ],
  };
}

function jwtAnswer({ createJwtSigner, createJwtVerifier, exportKey }, key) {
  const token = createJwtSigner(key).sign({ sub: 'é', exp: 4e9 });
  const verifier = createJwtVerifier({ keys: [exportKey(key, 'jwk-public')] });
  return verifier.verify(token);
}

function answers(library) {
  const { createTable, ecc, exportKey, importKey, modp2048, p256, schnorr, signJws } = library;
  const names = ['p256', 'p384', 'p521', 'secp256k1', 'ed25519'];
  const pem = exportKey({ algorithm: 'p256', secretKey: seven(32) }, 'pkcs8-pem');
  const asUtf16 = Uint8Array.from([...pem].flatMap((character) => [0, character.charCodeAt(0)]));
  return {
    ...Object.fromEntries(names.map((name) => [name, schemeAnswers(library[name])])),
    schnorr: schemeAnswers(schnorr, new Uint8Array(32)),
    table: createTable(p256, { method: { name: 'split-prime' } })
      .multiply(7n)
      .toHex(),
    power: hex(modp2048.powBytes(2n, 2477n)),
    lab: String(library.run({ group: 'p256', scalar: 7n, method: { name: 'ladder' } }).result.x),
    pem,
    token: signJws('m0', importKey(asUtf16)),
    jwt: jwtAnswer(library, importKey(pem)),
    tweaked: hex(ecc.privateAdd(seven(32), seven(32))),
  };
}

/** An error is an outcome too: it shows that importing worked and that the first call explained. */
export function outcomeOf(library) {
  const isSupported = library.isSupported();
  try {
    return { isSupported, answers: answers(library) };
  } catch (error) {
    const { code, message } = error;
    return { isSupported, isOurs: error instanceof library.SplitbaseError, code, message };
  }
}
