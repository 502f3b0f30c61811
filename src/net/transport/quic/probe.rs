//! Asks the machine at an address for its public key.
//!
//! iroh dials only a key that it is given, and a guest with a code and an address has none yet. Every iroh endpoint shows
//! its key in the QUIC handshake, so this begins one and breaks it off there. The key is only a claim, until it is dialled.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, OnceLock};

use noq::crypto::rustls::QuicClientConfig;
use noq::rustls::client::ResolvesClientCert;
use noq::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use noq::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use noq::rustls::sign::CertifiedKey;
use noq::rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, SignatureScheme, version};

use super::link::PROTOCOL;
use crate::net::code::PeerKey;

/// Stores the key that the other end shows, and then fails the handshake.
#[derive(Debug, Default)]
struct KeyReader(OnceLock<PeerKey>);

const STOP: Error = Error::InvalidCertificate(CertificateError::ApplicationVerificationFailure);

/// `bind` is the address of this machine to ask from.
pub async fn key_at(address: SocketAddr, bind: Option<IpAddr>) -> Option<PeerKey> {
    let reader = Arc::new(KeyReader::default());
    let mut tls = ClientConfig::builder_with_provider(iroh::tls::default_provider())
        .with_protocol_versions(&[&version::TLS13])
        .ok()?
        .dangerous()
        .with_custom_certificate_verifier(reader.clone())
        .with_client_cert_resolver(reader.clone());
    tls.alpn_protocols = vec![PROTOCOL.into()];
    let config = noq::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).ok()?));
    let any: IpAddr = if address.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let endpoint = noq::Endpoint::client(SocketAddr::new(bind.unwrap_or(any), 0)).ok()?;
    let _ = endpoint.connect_with(config, address, &address.ip().to_string()).ok()?.await;
    reader.0.get().copied()
}

impl ServerCertVerifier for KeyReader {
    fn verify_server_cert(
        &self,
        key_info: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        // The DER form of an Ed25519 key ends with the key itself.
        if let Some(key) = key_info.last_chunk() {
            let _ = self.0.set(*key);
        }
        Err(STOP)
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(STOP)
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(STOP)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}

/// iroh answers only a client that offers a raw key of its own. The handshake ends before that key would be needed.
impl ResolvesClientCert for KeyReader {
    fn resolve(&self, _: &[&[u8]], _: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        None
    }

    fn only_raw_public_keys(&self) -> bool {
        true
    }

    fn has_certs(&self) -> bool {
        false
    }
}
