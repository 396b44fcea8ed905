//! The TLS 1.2 suites with AES-CBC and SHA-1 (RFC 5246, 6.2.3.2), which browsers still offer last and rustls lacks.
//! Windows Server 2012 with an RSA certificate has no newer suite in common with rustls.
//!
//! The padding check does not take constant time. Such timing attacks recover a secret that is sent again and again,
//! and a bot that sends no cookie and reads public pages has none.

use aes::cipher::block_padding::NoPadding;
use aes::cipher::{BlockModeDecrypt, BlockModeEncrypt, KeyIvInit};
use aes::{Aes128, Aes256};
use ring::hmac;
use rustls::crypto::CipherSuiteCommon;
use rustls::crypto::cipher::{
    AeadKey, InboundOpaqueMessage, InboundPlainMessage, KeyBlockShape, MessageDecrypter, MessageEncrypter,
    OutboundOpaqueMessage, OutboundPlainMessage, PrefixedPayload, Tls12AeadAlgorithm, UnsupportedOperationError,
    make_tls12_aad,
};
use rustls::crypto::ring::cipher_suite::TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256;
use rustls::{CipherSuite, ConnectionTrafficSecrets, Error, SupportedCipherSuite, Tls12CipherSuite};

const BLOCK_BYTES: usize = 16;
const MAC_BYTES: usize = 20;

pub fn suites() -> [SupportedCipherSuite; 2] {
    // Key exchange, signatures and the PRF are those of this suite.
    let SupportedCipherSuite::Tls12(model) = TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 else { unreachable!() };
    let suite = |suite, aead_alg: &'static Cbc| {
        let common = CipherSuiteCommon { suite, ..model.common };
        SupportedCipherSuite::Tls12(Box::leak(Box::new(Tls12CipherSuite { common, aead_alg, ..*model })))
    };
    [
        suite(CipherSuite::TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA, &Cbc { key_bytes: 16 }),
        suite(CipherSuite::TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA, &Cbc { key_bytes: 32 }),
    ]
}

struct Cbc {
    key_bytes: usize,
}

/// rustls cuts the key block into two keys and two IVs. For CBC those same pieces are the MAC keys and the AES keys.
impl Tls12AeadAlgorithm for Cbc {
    fn key_block_shape(&self) -> KeyBlockShape {
        KeyBlockShape { enc_key_len: MAC_BYTES, fixed_iv_len: self.key_bytes, explicit_nonce_len: 0 }
    }

    fn encrypter(&self, mac_key: AeadKey, aes_key: &[u8], _: &[u8]) -> Box<dyn MessageEncrypter> {
        Box::new(Keys::new(&mac_key, aes_key))
    }

    fn decrypter(&self, mac_key: AeadKey, aes_key: &[u8]) -> Box<dyn MessageDecrypter> {
        Box::new(Keys::new(&mac_key, aes_key))
    }

    fn extract_keys(
        &self,
        _: AeadKey,
        _: &[u8],
        _: &[u8],
    ) -> Result<ConnectionTrafficSecrets, UnsupportedOperationError> {
        Err(UnsupportedOperationError)
    }
}

struct Keys {
    mac: hmac::Key,
    aes: Vec<u8>,
}

impl Keys {
    fn new(mac_key: &AeadKey, aes_key: &[u8]) -> Self {
        Self { mac: hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, mac_key.as_ref()), aes: aes_key.into() }
    }
}

/// A record is the IV and then, encrypted, the text, its MAC and the padding.
impl MessageEncrypter for Keys {
    fn encrypt(&mut self, message: OutboundPlainMessage<'_>, sequence: u64) -> Result<OutboundOpaqueMessage, Error> {
        let mut blocks = message.payload.to_vec();
        let header = make_tls12_aad(sequence, message.typ, message.version, blocks.len());
        blocks.extend(hmac::sign(&self.mac, &[&header[..], &blocks].concat()).as_ref());
        let padding = BLOCK_BYTES - blocks.len() % BLOCK_BYTES;
        let length = blocks.len() + padding;
        blocks.resize(length, padding as u8 - 1);

        let iv: [u8; BLOCK_BYTES] =
            ring::rand::generate(&ring::rand::SystemRandom::new()).map_err(|_| Error::FailedToGetRandomBytes)?.expose();
        let encrypted = match cbc::Encryptor::<Aes128>::new_from_slices(&self.aes, &iv) {
            Ok(cipher) => cipher.encrypt_padded::<NoPadding>(&mut blocks, length),
            Err(_) => (cbc::Encryptor::<Aes256>::new_from_slices(&self.aes, &iv).map_err(|_| Error::EncryptError)?)
                .encrypt_padded::<NoPadding>(&mut blocks, length),
        };
        let mut payload = PrefixedPayload::with_capacity(BLOCK_BYTES + length);
        payload.extend_from_slice(&iv);
        payload.extend_from_slice(encrypted.map_err(|_| Error::EncryptError)?);
        Ok(OutboundOpaqueMessage::new(message.typ, message.version, payload))
    }

    fn encrypted_payload_len(&self, text_bytes: usize) -> usize {
        BLOCK_BYTES + (text_bytes + MAC_BYTES + 1).next_multiple_of(BLOCK_BYTES)
    }
}

impl MessageDecrypter for Keys {
    fn decrypt<'a>(
        &mut self,
        mut message: InboundOpaqueMessage<'a>,
        sequence: u64,
    ) -> Result<InboundPlainMessage<'a>, Error> {
        let mut open = || {
            let (iv, blocks) = message.payload.split_at_mut_checked(BLOCK_BYTES)?;
            let plain = match cbc::Decryptor::<Aes128>::new_from_slices(&self.aes, iv) {
                Ok(cipher) => cipher.decrypt_padded::<NoPadding>(blocks),
                Err(_) => {
                    cbc::Decryptor::<Aes256>::new_from_slices(&self.aes, iv).ok()?.decrypt_padded::<NoPadding>(blocks)
                }
            };
            let (&padding_byte, plain) = plain.ok()?.split_last()?;
            let (text, rest) = plain.split_at(plain.len().checked_sub(MAC_BYTES + usize::from(padding_byte))?);
            let (mac, padding) = rest.split_at(MAC_BYTES);
            let header = make_tls12_aad(sequence, message.typ, message.version, text.len());
            let is_authentic = hmac::verify(&self.mac, &[&header[..], text].concat(), mac).is_ok();
            (is_authentic && padding.iter().all(|&byte| byte == padding_byte)).then_some(text.len())
        };
        let text_bytes = open().ok_or(Error::DecryptError)?;
        Ok(message.into_plain_message_range(BLOCK_BYTES..BLOCK_BYTES + text_bytes))
    }
}

#[cfg(test)]
mod tests {
    use rustls::{ContentType, ProtocolVersion};

    use super::*;

    #[test]
    fn a_record_opens_only_unchanged_and_in_its_place() {
        let mut keys = Keys::new(&AeadKey::from([7; 32]), &[9; 16]);
        let (typ, version) = (ContentType::ApplicationData, ProtocolVersion::TLSv1_2);
        for text in (0..40).map(|length| vec![b'x'; length]) {
            let sealed = keys.encrypt(OutboundPlainMessage { typ, version, payload: text[..].into() }, 3).unwrap();
            let sealed = sealed.payload.as_ref().to_vec();
            assert_eq!(sealed.len(), keys.encrypted_payload_len(text.len()));
            let mut open = |mut record: Vec<u8>, sequence| {
                let opened = keys.decrypt(InboundOpaqueMessage::new(typ, version, &mut record), sequence);
                opened.ok().map(|message| message.payload.to_vec())
            };
            assert_eq!((open(sealed.clone(), 3), open(sealed.clone(), 4)), (Some(text), None));
            for at in 0..sealed.len() {
                let mut changed = sealed.clone();
                changed[at] ^= 1;
                assert_eq!((open(changed, 3), open(sealed[..at].into(), 3)), (None, None));
            }
        }
    }
}
