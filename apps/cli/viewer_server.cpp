#include "viewer_server.hpp"

#include <fmt/core.h>

#include <httplib.h>

#include <algorithm>

#include "output.hpp"

namespace voxway::cli {
namespace {

constexpr const char* loopback = "127.0.0.1";

const char* media_type(const std::string& path) {
  static const std::map<std::string, const char*> types = {
      {".html", "text/html; charset=utf-8"}, {".css", "text/css"},          {".js", "text/javascript"},
      {".json", "application/json"},         {".wasm", "application/wasm"}, {".svg", "image/svg+xml"}};
  const auto found = types.find(file_type(path));
  return found == types.end() ? "application/octet-stream" : found->second;
}

// Another site can point its own name at 127.0.0.1, and would then be allowed to read the model.
bool is_addressed_to_us(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.find(':'));
  return request.get_header_value_count("Host") == 1 && (name == loopback || name == "localhost");
}

// The library takes ranges as they come. This cuts one to the page, as RFC 9110 asks, and drops several, as
// it allows. Returns false if the range lies beyond the page.
bool settle_range(const httplib::Request& request, std::size_t size) {
  httplib::Ranges& ranges = const_cast<httplib::Request&>(request).ranges;
  if (ranges.size() != 1 || request.method != "GET" || request.has_header("If-Range")) ranges.clear();
  if (ranges.empty()) return true;
  const auto length = static_cast<ssize_t>(size);
  const auto [first, last] = ranges[0];
  ranges[0] = first < 0 ? httplib::Range(std::max<ssize_t>(length - last, 0), length - 1)
                        : httplib::Range(first, last < 0 ? length - 1 : std::min(last, length - 1));
  if (ranges[0].first > ranges[0].second) ranges.clear();
  return !ranges.empty();
}

void answer(const Pages& pages, const httplib::Request& request, httplib::Response& response) {
  const auto refuse = [&](int status, const char* why) {
    const_cast<httplib::Request&>(request).ranges.clear();
    response.status = status;
    response.set_content(why, "text/plain");
  };
  if (!is_addressed_to_us(request)) return refuse(403, "Use the address that voxway view printed.\n");
  if (request.method != "GET" && request.method != "HEAD") return refuse(405, "Pages can only be read.\n");
  const auto page = pages.find(request.path == "/" ? "/index.html" : request.path);
  if (page == pages.end()) return refuse(404, "There is no such page.\n");
  if (!settle_range(request, page->second.size())) {
    response.set_header("Content-Range", fmt::format("bytes */{}", page->second.size()));
    return refuse(416, "The page has no such bytes.\n");
  }
  // Given as a stream, a page is neither copied nor compressed.
  const std::string_view content = page->second;
  response.set_content_provider(content.size(), media_type(page->first),
                                [content](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                  if (offset > content.size() || length > content.size() - offset)
                                    return false;
                                  return sink.write(content.data() + offset, length);
                                });
}

}  // namespace

void serve(const Pages& pages, int port, const std::function<void(int port)>& on_listening) {
  httplib::Server server;
  // The default, SO_REUSEPORT, would let two viewers share a port and answer in turn.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  // A connection holds its thread while it is idle, and browsers open several ahead of need.
  constexpr std::size_t threads = 128;
  server.new_task_queue = [] { return new httplib::ThreadPool(threads); };
  server.set_keep_alive_timeout(2);
  server.set_default_headers({{"Accept-Ranges", "bytes"},
                              {"Cache-Control", "no-cache"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"},
                              // These two give the page a clock fine enough to time a query.
                              {"Cross-Origin-Opener-Policy", "same-origin"},
                              {"Cross-Origin-Embedder-Policy", "require-corp"}});
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    answer(pages, request, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  const int bound = port == 0                             ? server.bind_to_any_port(loopback)
                    : server.bind_to_port(loopback, port) ? port
                                                          : -1;
  if (bound < 0)
    throw Error(fmt::format("cannot listen on {}:{}. Try another --port, or leave it out for any free one.",
                            loopback, port));
  on_listening(bound);
  server.listen_after_bind();
}

}  // namespace voxway::cli
