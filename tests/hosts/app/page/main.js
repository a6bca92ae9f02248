// A page that does nothing until it is asked to.
import { watch } from '../watch.js';
import * as ethers from '@ethersproject/signing-key';
import * as bip32 from '@scure/bip32';
import BigInteger from 'amazon-cognito-identity-js/es/BigInteger.js';
import tweetnacl from 'tweetnacl';
import { privateKeyToAccount } from 'viem/accounts';
import { jobsOn } from '../jobs/each-kind.js';

const number = (hex) => new BigInteger(hex, 16);

const jobs = {
  ...jobsOn({ privateKeyToAccount }, { HDKey: bip32.HDKey }, ethers, tweetnacl),
  cognito: () =>
    number('2')
      .modPow(number('ffff'), number('d'.repeat(768)), Boolean)
      .toString(16),
};

globalThis.runJobs = () => watch(jobs);
