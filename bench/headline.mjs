// Writes the README's table of speeds from docs/data, so that no figure is copied by hand.
import { ratiosIn, replaceTable, twoDigits } from './support/data.mjs';

/** A ratio on a current Node, with Node 20's in brackets. Empty if the peer has no such call. */
function cell(suite, call, peer) {
  const [current, old] = [suite, `${suite}-node-20`].map((name) =>
    ratiosIn(name).find((row) => row.call === call && row.peer === peer),
  );
  return current ? `${twoDigits(current.ratio)} (${twoDigits(old.ratio)})` : '';
}

function row(label, peerLabel, peer, scheme, agreement = scheme) {
  return [
    label,
    peerLabel,
    cell('signers', `${scheme} ${peer === 'noble' ? 'sign' : 'signer.sign'}`, peer),
    cell('verify', `${scheme} verify, new keys`, peer),
    cell('verify', `${scheme} verifyBatch of 256 new keys`, peer),
    cell('agreement', `${agreement} getSharedSecret`, peer),
  ];
}

await replaceTable(
  'README.md',
  ['Scheme', 'Peer', 'Sign', 'Verify', 'Verify in a batch', 'Key agreement'],
  [
    row('P-256', 'node:crypto', 'node:crypto', 'p256'),
    row('', 'node:crypto, importing each key', 'node:crypto with its import', 'p256'),
    row('', 'noble-curves', 'noble', 'p256'),
    row('secp256k1', 'libsecp256k1', 'the addon', 'secp256k1'),
    row('', 'noble-curves', 'noble', 'secp256k1'),
    row('Ed25519, X25519', 'libsodium', 'sodium-native', 'ed25519', 'x25519'),
    row('', 'noble-curves', 'noble', 'ed25519', 'x25519'),
  ],
);
