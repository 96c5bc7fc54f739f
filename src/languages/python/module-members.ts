/** The public names of much-used standard modules, in any release from 2.7 to 3.14. Constants in capitals are left out. */
export const MODULE_MEMBERS: Readonly<Record<string, string>> = {
  base64: `a85decode a85encode b16decode b16encode b32decode b32encode b32hexdecode b32hexencode b64decode
    b64encode b85decode b85encode binascii bytes_types decode decodebytes decodestring encode
    encodebytes encodestring k main re standard_b64decode standard_b64encode string struct test test1
    urlsafe_b64decode urlsafe_b64encode v z85decode z85encode`,
  copy: `Error PyStringMap copy deepcopy dispatch_table error name replace t weakref`,
  datetime: `date datetime datetime_CAPI sys time timedelta timezone tzinfo`,
  "datetime.date": `ctime day fromisocalendar fromisoformat fromordinal fromtimestamp isocalendar isoformat isoweekday
    max min month replace resolution strftime strptime timetuple today toordinal weekday year`,
  "datetime.datetime": `astimezone combine ctime date day dst fold fromisocalendar fromisoformat fromordinal fromtimestamp
    hour isocalendar isoformat isoweekday max microsecond min minute month now replace resolution second
    strftime strptime time timestamp timetuple timetz today toordinal tzinfo tzname utcfromtimestamp
    utcnow utcoffset utctimetuple weekday year`,
  functools: `GenericAlias MappingProxyType Placeholder RLock WeakKeyDictionary cache cached_property cmp_to_key
    get_cache_token lru_cache namedtuple partial partialmethod recursive_repr reduce singledispatch
    singledispatchmethod total_ordering update_wrapper wraps`,
  glob: `contextlib escape fnmatch functools glob glob0 glob1 has_magic iglob itertools magic_check
    magic_check_bytes operator os re stat sys translate`,
  hashlib: `algorithms algorithms_available algorithms_guaranteed binascii blake2b blake2s file_digest md5 new
    pbkdf2_hmac scrypt sha1 sha224 sha256 sha384 sha3_224 sha3_256 sha3_384 sha3_512 sha512 shake_128
    shake_256 struct`,
  itertools: `accumulate batched chain combinations combinations_with_replacement compress count cycle dropwhile
    filterfalse groupby ifilter ifilterfalse imap islice izip izip_longest pairwise permutations product
    repeat starmap takewhile tee zip_longest`,
  json: `JSONDecodeError JSONDecoder JSONEncoder codecs decoder detect_encoding dump dumps encoder load loads
    scanner tool`,
  logging: `BufferingFormatter FileHandler Filter Filterer Formatter GenericAlias Handler LogRecord Logger
    LoggerAdapter Manager NullHandler PercentStyle PlaceHolder RootLogger StrFormatStyle StreamHandler
    StringTemplateStyle Template addLevelName atexit basicConfig cStringIO captureWarnings codecs
    collections config critical currentframe debug disable error exception fatal getHandlerByName
    getHandlerNames getLevelName getLevelNamesMapping getLogRecordFactory getLogger getLoggerClass
    handlers info io lastResort log logAsyncioTasks logMultiprocessing logProcesses logThreads
    makeLogRecord os raiseExceptions re root setLogRecordFactory setLoggerClass shutdown sys thread
    threading time traceback warn warning warnings weakref`,
  math: `acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh degrees dist e erf erfc exp
    exp2 expm1 fabs factorial floor fma fmax fmin fmod frexp fsum gamma gcd hypot inf integer isclose
    isfinite isinf isnan isnormal isqrt issubnormal lcm ldexp lgamma log log10 log1p log2 modf nan
    nextafter perm pi pow prod radians remainder signbit sin sinh sqrt sumprod tan tanh tau trunc ulp`,
  "os.path": `abspath altsep basename commonpath commonprefix curdir defpath devnull dirname exists expanduser
    expandvars extsep genericpath getatime getctime getmtime getsize isabs isdevdrive isdir isfile
    isjunction islink ismount isreserved join lexists normcase normpath os pardir pathsep realpath
    relpath samefile sameopenfile samestat sep split splitdrive splitext splitroot splitunc stat
    supports_unicode_filenames sys walk warnings`,
  random: `Random SystemRandom WichmannHill betavariate binomialvariate choice choices division expovariate
    gammavariate gauss getrandbits getstate jumpahead lognormvariate main normalvariate paretovariate
    randbytes randint random randrange sample seed setstate shuffle triangular uniform vonmisesvariate
    weibullvariate`,
  re: `Match Pattern PatternError RegexFlag Scanner compile copy_reg copyreg enum error escape findall
    finditer fullmatch functools match prefixmatch purge search split sre_compile sre_parse sub subn sys
    template`,
  shutil: `Error ExecError ReadError RegistryError SameFileError SpecialFileError WindowsError abspath chown
    collections copy copy2 copyfile copyfileobj copymode copystat copytree disk_usage errno fnmatch
    get_archive_formats get_terminal_size get_unpack_formats getgrnam getpwnam ignore_patterns
    make_archive move nt os posix register_archive_format register_unpack_format rmtree stat sys
    unpack_archive unregister_archive_format unregister_unpack_format warnings which`,
  string: `Formatter Template ascii_letters ascii_lowercase ascii_uppercase atof atof_error atoi atoi_error
    atol atol_error capitalize capwords center count digits expandtabs find hexdigits index index_error
    join joinfields letters ljust lower lowercase lstrip maketrans octdigits printable punctuation
    replace rfind rindex rjust rsplit rstrip split splitfields strip swapcase templatelib translate
    upper uppercase whitespace zfill`,
  subprocess: `CalledProcessError CompletedProcess Handle Popen SubprocessError TimeoutExpired builtins call
    check_call check_output contextlib errno fcntl gc getoutput getstatusoutput grp io list2cmdline
    locale msvcrt mswindows os pickle pwd pywintypes run select selectors signal sys threading time
    traceback types warnings`,
  tempfile: `NamedTemporaryFile SpooledTemporaryFile TemporaryDirectory TemporaryFile gettempdir gettempdirb
    gettempprefix gettempprefixb mkdtemp mkstemp mktemp tempdir template`,
  threading: `Barrier BoundedSemaphore BrokenBarrierError Condition Event ExceptHookArgs Lock RLock Semaphore
    Thread ThreadError Timer WeakSet activeCount active_count concurrent_tee currentThread
    current_thread enumerate excepthook functools get_ident get_native_id getprofile gettrace local
    main_thread serialize_iterator setprofile setprofile_all_threads settrace settrace_all_threads
    stack_size synchronized_iterator warnings`,
  time: `accept2dyear altzone asctime clock clock_getres clock_gettime clock_gettime_ns clock_settime
    clock_settime_ns ctime daylight get_clock_info gmtime localtime mktime monotonic monotonic_ns
    perf_counter perf_counter_ns process_time process_time_ns pthread_getcpuclockid sleep strftime
    strptime struct_time thread_time thread_time_ns time time_ns timezone tzname tzset`,
  traceback: `ANSIColors FrameSummary StackSummary TracebackException clear_frames collections extract_stack
    extract_tb format_exc format_exception format_exception_only format_list format_stack format_tb
    itertools linecache print_exc print_exception print_last print_list print_stack print_tb suppress
    sys tb_lineno textwrap types walk_stack walk_tb warnings`,
  "urllib.parse": `DefragResult DefragResultBytes ParseResult ParseResultBytes Quoter ResultBase SplitResult
    SplitResultBytes clear_cache collections functools ipaddress math namedtuple non_hierarchical
    parse_qs parse_qsl quote quote_from_bytes quote_plus re scheme_chars splitattr splithost splitnport
    splitpasswd splitport splitquery splittag splittype splituser splitvalue sys to_bytes types unquote
    unquote_plus unquote_to_bytes unwrap urldefrag urlencode urljoin urlparse urlsplit urlunparse
    urlunsplit uses_fragment uses_netloc uses_params uses_query uses_relative warnings`,
  "urllib.request": `AbstractBasicAuthHandler AbstractDigestAuthHandler AbstractHTTPHandler BaseHandler CacheFTPHandler
    ContentTooShortError DataHandler FTPHandler FancyURLopener FileHandler HTTPBasicAuthHandler
    HTTPCookieProcessor HTTPDefaultErrorHandler HTTPDigestAuthHandler HTTPError HTTPErrorProcessor
    HTTPHandler HTTPPasswordMgr HTTPPasswordMgrWithDefaultRealm HTTPPasswordMgrWithPriorAuth
    HTTPRedirectHandler HTTPSHandler OpenerDirector ProxyBasicAuthHandler ProxyDigestAuthHandler
    ProxyHandler Request URLError URLopener UnknownHandler addclosehook addinfourl base64 bisect
    build_opener collections contextlib email ftpcache ftperrors ftpwrapper getproxies
    getproxies_environment hashlib http install_opener io localhost noheaders os parse_http_list
    parse_keqv_list pathname2url posixpath proxy_bypass proxy_bypass_environment quote re request_host
    socket splitattr splithost splitpasswd splitport splitquery splittag splittype splituser splitvalue
    ssl string sys tempfile thishost time to_bytes unquote unquote_to_bytes unwrap url2pathname
    urlcleanup urljoin urlopen urlparse urlretrieve urlsplit urlunparse warnings`,
  uuid: `Enum SafeUUID bytes_ ctypes getnode int_ lib libname main os platform sys uuid1 uuid3 uuid4 uuid5
    uuid6 uuid7 uuid8`,
};
