//! An upload, from its first byte to the store: counted, received, verified, and vetted.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use content::catch_panic;
use http_body_util::BodyExt;
use hyper::Request;
use hyper::body::{Body, Incoming};
use library::hub_api::{self, Withdrawal};
use library::{Author, AuthorKey, Purpose, Signature};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::rate_limiter::RateLimiter;
use crate::refusal::Refusal;
use crate::store::Store;
use crate::vetting::Vetter;

/// Uploads that are being received, or are waiting their turn. Each is held in memory.
const MOST_AT_ONCE: usize = 8;
const MOST_FROM_ONE_ADDRESS: usize = 3;
const MOST_VETTED_AT_ONCE: usize = 2;
/// How long a sender may fall silent.
const PATIENCE: Duration = Duration::from_secs(30);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Uploads {
    store: Mutex<Store>,
    folder: PathBuf,
    vetter: Vetter,
    turns: Arc<Semaphore>,
    under_way: Mutex<BTreeMap<IpAddr, usize>>,
    by_address: Mutex<RateLimiter<IpAddr>>,
    by_key: Mutex<RateLimiter<AuthorKey>>,
}

/// One upload's place among those that are under way.
struct Place(Arc<Uploads>, IpAddr);

impl Drop for Place {
    fn drop(&mut self) {
        let mut under_way = locked(&self.0.under_way);
        let left = under_way.remove(&self.1).unwrap_or(1) - 1;
        under_way.extend((left > 0).then_some((self.1, left)));
    }
}

/// A proxy on this machine is believed about whom it speaks for. One household has a whole /64 of IPv6.
fn sender_of(request: &Request<Incoming>, peer: IpAddr) -> IpAddr {
    let header = request
        .headers()
        .get_all("x-forwarded-for")
        .iter()
        .next_back();
    let forwarded =
        header.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    match forwarded
        .filter(|_| peer.to_canonical().is_loopback())
        .unwrap_or(peer)
        .to_canonical()
    {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

fn header(request: &Request<Incoming>, name: &str) -> Option<String> {
    let value = request.headers().get(name)?.as_bytes();
    Some(
        percent_encoding::percent_decode(value)
            .decode_utf8_lossy()
            .into_owned(),
    )
}

/// Gives each chunk to `take`, up to `most` bytes in all.
async fn receive(
    mut body: Incoming,
    most: u64,
    mut take: impl FnMut(&[u8]),
) -> Result<(), Refusal> {
    let cut_short = || Refusal::Malformed("the upload was cut short".into());
    let mut count = 0;
    while count + body.size_hint().lower() <= most {
        let Some(frame) = tokio::time::timeout(PATIENCE, body.frame())
            .await
            .map_err(|_| cut_short())?
        else {
            return Ok(());
        };
        if let Ok(chunk) = frame.map_err(|_| cut_short())?.into_data() {
            count += chunk.len() as u64;
            take(&chunk);
        }
    }
    Err(Refusal::TooLarge(most))
}

impl Uploads {
    pub fn new(store: Store, vetter: Vetter) -> Self {
        let most = vetter.limits.uploads_per_hour;
        Self {
            folder: store.folder().into(),
            store: store.into(),
            vetter,
            turns: Semaphore::new(MOST_VETTED_AT_ONCE).into(),
            under_way: Mutex::default(),
            by_address: RateLimiter::per_hour(most).into(),
            by_key: RateLimiter::per_hour(most).into(),
        }
    }

    /// All that can be judged before the body has come.
    fn let_in(
        self: &Arc<Self>,
        request: &Request<Incoming>,
        peer: IpAddr,
    ) -> Result<(Place, Signature, String), Refusal> {
        let signature = header(request, hub_api::SIGNATURE)
            .filter(|text| !text.is_empty())
            .ok_or(Refusal::Unsigned)?;
        let signature = signature
            .parse()
            .map_err(|_| Refusal::Malformed("its signature can't be read".into()))?;
        let name = header(request, hub_api::NAME).unwrap_or_default();
        let name =
            Author::check_name(&name).map_err(|problem| Refusal::Malformed(problem.message))?;
        let (sender, mut under_way) = (sender_of(request, peer), locked(&self.under_way));
        if under_way.values().sum::<usize>() >= MOST_AT_ONCE
            || under_way.get(&sender) >= Some(&MOST_FROM_ONE_ADDRESS)
        {
            return Err(Refusal::Busy);
        }
        locked(&self.by_address).count(sender, Instant::now())?;
        *under_way.entry(sender).or_default() += 1;
        Ok((Place(self.clone(), sender), signature, name.into()))
    }

    pub async fn take(
        self: Arc<Self>,
        request: Request<Incoming>,
        peer: IpAddr,
        purpose: Purpose,
    ) -> Result<Value, Refusal> {
        let (admitted, most, mut bytes) = (
            self.let_in(&request, peer),
            self.vetter.limits.upload_bytes,
            Vec::new(),
        );
        // A body that is refused is still read, or its sender might never hear why.
        let keep =
            |chunk: &[u8]| bytes.extend_from_slice(if admitted.is_ok() { chunk } else { &[] });
        receive(request.into_body(), most, keep).await?;
        let admitted = admitted?;
        let turn = self
            .turns
            .clone()
            .acquire_owned()
            .await
            .map_err(|_| Refusal::Busy)?;
        // The work goes on if its sender hangs up, and so keeps its place and its turn.
        let work = move || {
            let (_turn, (_place, signature, name)) = (turn, admitted);
            catch_panic("taking an upload", || {
                self.judge(&bytes, signature, name, purpose)
            })?
        };
        tokio::task::spawn_blocking(work)
            .await
            .map_err(|_| Refusal::Busy)?
    }

    fn judge(
        &self,
        bytes: &[u8],
        signature: Signature,
        name: String,
        purpose: Purpose,
    ) -> Result<Value, Refusal> {
        let signer = signature.verify(bytes, purpose).ok_or(Refusal::Altered)?;
        locked(&self.store).admit(&signer)?;
        locked(&self.by_key).count(signer.key.clone(), Instant::now())?;
        Ok(match purpose {
            Purpose::Mod => {
                let vetted = self.vetter.vet_mod(&self.folder, bytes, signature, name)?;
                json!(locked(&self.store).publish(bytes, vetted, &signer)?)
            }
            Purpose::Record => {
                let win = self.vetter.vet_win(&self.folder, bytes)?;
                json!(locked(&self.store).rank(&win, name, &signer)?)
            }
            Purpose::Withdrawal | Purpose::Successor => {
                let withdrawal: Withdrawal = serde_json::from_slice(bytes)
                    .map_err(|_| Refusal::Malformed("that is not a withdrawal".into()))?;
                locked(&self.store).withdraw(withdrawal, &signer)?;
                json!({})
            }
        })
    }
}
