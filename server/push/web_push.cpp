#include "server/push/web_push.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "server/push/crypto.hpp"

namespace othello::push {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using ports::Delivery;
using Request = http::request<http::string_body>;
using Report = std::function<void(Delivery)>;

constexpr std::chrono::seconds patience{10};

Delivery delivery_of(const http::response_header<>& answer) {
  const unsigned status = answer.result_int();
  const std::string cause = fmt::format("it answered {}", status);
  if (status / 100 == 2) return {Delivery::Status::accepted};
  if (status == 404 || status == 410) return {Delivery::Status::gone};
  if (status != 408 && status != 429 && status < 500) return {Delivery::Status::refused, cause};
  const int seconds = number_in<int>(std::string(answer[http::field::retry_after])).value_or(0);
  return {Delivery::Status::failed, cause, std::chrono::seconds(std::max(seconds, 0))};
}

/// One request on a connection of its own. It reads only the answer's header, and follows no redirect.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(asio::io_context& loop, asio::ssl::context& tls, Request request, Report report)
      : resolver_(loop),
        stream_(loop, tls),
        timer_(loop, patience),
        request_(std::move(request)),
        report_(std::move(report)) {}

  void start(const Endpoint& endpoint) {
    error_code is_a_name;
    asio::ip::make_address(endpoint.host, is_a_name);
    std::string name = endpoint.host;
    if (is_a_name)
      SSL_ctrl(stream_.native_handle(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, name.data());
    stream_.set_verify_mode(asio::ssl::verify_peer);
    stream_.set_verify_callback(asio::ssl::host_name_verification(endpoint.host));
    timer_.async_wait([self = shared_from_this()](error_code /*cancelled*/) {
      self->finish({.cause = fmt::format("no answer in {} s", patience.count())});
    });
    resolver_.async_resolve(
        endpoint.host, std::to_string(endpoint.port),
        [self = shared_from_this()](error_code error, const tcp::resolver::results_type& addresses) {
          if (self->goes_on(error))
            asio::async_connect(self->stream_.next_layer(), addresses, self->then(&Exchange::shake_hands));
        });
  }

 private:
  struct Next {
    void operator()(error_code error, const auto&... /*results*/) const {
      if (self->goes_on(error)) ((*self).*step)();
    }

    std::shared_ptr<Exchange> self;
    void (Exchange::*step)();
  };

  Next then(void (Exchange::*step)()) { return {shared_from_this(), step}; }
  void shake_hands() { stream_.async_handshake(asio::ssl::stream_base::client, then(&Exchange::write)); }
  void write() { http::async_write(stream_, request_, then(&Exchange::read)); }
  void read() { http::async_read_header(stream_, buffer_, answer_, then(&Exchange::conclude)); }
  void conclude() { finish(delivery_of(answer_.get())); }

  bool goes_on(error_code error) {
    if (error) finish({.cause = error.message()});
    return report_ != nullptr;
  }

  void finish(Delivery delivery) {
    if (!report_) return;
    std::exchange(report_, nullptr)(std::move(delivery));
    timer_.cancel();
    resolver_.cancel();
    error_code ignored;
    std::ignore = stream_.next_layer().close(ignored);
  }

  tcp::resolver resolver_;
  asio::ssl::stream<tcp::socket> stream_;
  asio::steady_timer timer_;
  Request request_;
  boost::beast::flat_buffer buffer_;
  http::response_parser<http::string_body> answer_;
  /// Null once it has been called.
  Report report_;
};

/// A thread for one push service. Asio looks names up one at a time for each of these, so with a single one,
/// a name server that hangs would hold up every service.
struct PushThread {
  PushThread() = default;
  PushThread(const PushThread&) = delete;
  PushThread& operator=(const PushThread&) = delete;
  ~PushThread() {
    loop.stop();
    thread.join();
  }

  asio::io_context loop{1};
  asio::executor_work_guard<asio::io_context::executor_type> work{loop.get_executor()};
  std::thread thread{[this] { loop.run(); }};
};

struct Receiver {
  Endpoint endpoint;
  Key key;
  std::string auth;
};

class WebPush final : public ports::Notifier {
 public:
  WebPush(Options options, const accounts::SiteKey& site_key, ports::Post post)
      : options_(std::move(options)), signer_(signing_key_of(site_key)), post_(std::move(post)) {}

  Outcome<std::string> vet(const notification::Subscription& subscription) const override {
    const auto receiver = receiver_of(subscription);
    if (!receiver) return receiver.error();
    return receiver->endpoint.service;
  }

  void send(ports::Push push, Report done) override {
    // Without the port, so that users cannot make up more.
    asio::io_context& loop = senders_[push.to.service.substr(0, push.to.service.rfind(':'))].loop;
    asio::post(loop, [this, &loop, push = std::move(push), done = std::move(done)] {
      const Report report = [this, done](Delivery delivery) {
        post_([done, delivery = std::move(delivery)] { done(delivery); });
      };
      try {
        // Again, since `push-hosts` may have changed. The subscription stays, in case that is undone.
        const auto receiver = receiver_of(push.to);
        if (!receiver) return report({Delivery::Status::refused, receiver.error().message});
        std::make_shared<Exchange>(loop, tls(), request_for(push, *receiver), report)
            ->start(receiver->endpoint);
      } catch (const std::exception& failure) {
        report({.cause = failure.what()});
      }
    });
  }

 private:
  Outcome<Receiver> receiver_of(const notification::Subscription& subscription) const {
    const auto endpoint = endpoint_of(subscription.endpoint, options_.hosts);
    if (!endpoint) return endpoint.error();
    const auto key = Key::from_point(from_base64url(subscription.p256dh).value_or(""));
    if (!key) return why::wrong_value("p256dh", "an uncompressed P-256 public key in base64url");
    const std::string auth = from_base64url(subscription.auth).value_or("");
    if (auth.size() != auth_size) return why::wrong_value("auth", "16 bytes in base64url");
    return Receiver{*endpoint, *key, auth};
  }

  Request request_for(const ports::Push& push, const Receiver& receiver) const {
    const auto expires =
        std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) + std::chrono::hours(12);
    Request request(http::verb::post, receiver.endpoint.target, 11);
    request.set(http::field::host, receiver.endpoint.authority);
    request.set(http::field::authorization,
                authorization(signer_, "https://" + receiver.endpoint.authority, options_.contact, expires));
    request.set(http::field::content_encoding, "aes128gcm");
    request.set(http::field::content_type, "application/octet-stream");
    request.set("TTL", std::to_string(push.time_to_live.count()));
    request.set("Topic", topic_of(push.tag, receiver.auth));
    request.keep_alive(false);
    request.body() = encrypt(push.text, receiver.key, receiver.auth, Key::fresh(), fresh_salt());
    request.prepare_payload();
    return request;
  }

  /// Loading the system's certificates takes time and memory, so it waits for the first push.
  asio::ssl::context& tls() {
    const std::scoped_lock lock(tls_mutex_);
    if (!tls_) {
      asio::ssl::context context(asio::ssl::context::tls_client);
      context.set_options(asio::ssl::context::no_tlsv1 | asio::ssl::context::no_tlsv1_1);
      context.set_default_verify_paths();
      tls_ = std::make_unique<asio::ssl::context>(std::move(context));
    }
    return *tls_;
  }

  const Options options_;
  const Key signer_;
  const ports::Post post_;
  std::mutex tls_mutex_;
  std::unique_ptr<asio::ssl::context> tls_;
  /// Last, since their threads use the rest.
  std::map<std::string, PushThread> senders_;
};

}  // namespace

std::string public_key_of(const accounts::SiteKey& site_key) {
  return base64url_of(signing_key_of(site_key).point());
}

std::unique_ptr<ports::Notifier> web_push(Options options, const accounts::SiteKey& site_key,
                                          ports::Post post) {
  return std::make_unique<WebPush>(std::move(options), site_key, std::move(post));
}

}  // namespace othello::push
